package dev.huddlempi.transport.spi;

/** What a rank knows of the other work on its cores. */
public interface CpuLoad {
  boolean ranksOutnumberCores();

  /**
   * Whether the job is known to have lately had nearly all the processor time that it could use.
   */
  default boolean jobFillsCores() {
    return false;
  }
}
