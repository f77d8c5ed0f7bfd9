package dev.huddlempi.transport.protocol;

import dev.huddlempi.transport.spi.Link;

/** A context id and its numbered peers. A message matches only receives of its own context. */
public abstract class MatchingContext {
  /** Matches every source, or every tag. */
  public static final int ANY = Integer.MIN_VALUE;

  protected final long context;
  protected final int rank;
  private final Owner owner;

  /** The communicator that a context belongs to. */
  public interface Owner {
    /** How reports refer to it. */
    String title();

    /** Whether a context of this owner carries the program's own messages, and not Huddle's. */
    default boolean carriesProgramMessages(MatchingContext context) {
      return false;
    }
  }

  protected MatchingContext(long context, int rank, Owner owner) {
    this.context = context;
    this.rank = rank;
    this.owner = owner;
  }

  public abstract int size();

  public abstract Link link(int peer);

  /** The number by which the peers know this rank. */
  public final int rank() {
    return rank;
  }

  public final long context() {
    return context;
  }

  public final Owner owner() {
    return owner;
  }

  public final String title() {
    return owner.title();
  }

  public final boolean isScheduled() {
    return Scheduling.ON && owner.carriesProgramMessages(this);
  }

  public final boolean isTraced() {
    return Tracing.ON && owner.carriesProgramMessages(this);
  }
}
