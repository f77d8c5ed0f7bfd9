package dev.huddlempi.transport.spi;

/** What a rank knows of the other work on its cores. */
public interface CpuLoad {
  boolean ranksOutnumberCores();

  /** Whether the job has lately been seen to get nearly all the processor time it could use. */
  default boolean jobFillsCores() {
    return false;
  }
}
