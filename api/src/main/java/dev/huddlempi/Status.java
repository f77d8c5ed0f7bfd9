package dev.huddlempi;

import dev.huddlempi.runtime.datatype.TypeSignature;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.transport.protocol.Receive;

/** Where a message came from, and how large it is. */
public final class Status {
  /** Of a send, a collective, or a request that was not active. */
  static final Status EMPTY = new Status(Mpi.ANY_SOURCE, Mpi.ANY_TAG, 0, TypeStamp.MIXED, false);

  static final Status CANCELLED = new Status(Mpi.ANY_SOURCE, Mpi.ANY_TAG, 0, TypeStamp.MIXED, true);
  static final Status FROM_NOBODY =
      new Status(Mpi.PROC_NULL, Mpi.ANY_TAG, 0, TypeStamp.MIXED, false);

  static final Receive.Outcome<Status> OF_MESSAGE = new Maker();

  private final int source;
  private final int tag;
  private final long bytes;
  private final long stamp;
  private final boolean cancelled;

  private Status(int source, int tag, long bytes, long stamp, boolean cancelled) {
    this.source = source;
    this.tag = tag;
    this.bytes = bytes;
    this.stamp = stamp;
    this.cancelled = cancelled;
  }

  /**
   * Reuses the last status if the next is equal, which costs less than allocating one. Threads need
   * no lock for that, since a status is immutable.
   */
  private static final class Maker implements Receive.Outcome<Status> {
    private Status last = EMPTY;

    @Override
    public Status of(int source, int tag, long bytes, long stamp) {
      Status status = last;
      if (status.source != source
          || status.tag != tag
          || status.bytes != bytes
          || status.stamp != stamp) {
        status = new Status(source, tag, bytes, stamp, false);
        last = status;
      }
      return status;
    }
  }

  public int source() {
    return source;
  }

  public int tag() {
    return tag;
  }

  public long bytes() {
    return bytes;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** The number of items of a type, or -1 if the message ends within one. */
  public long count(Datatype type) {
    if (type.size() == 0) {
      return bytes == 0 ? 0 : TypeSignature.PARTIAL;
    }
    return bytes % type.size() == 0 ? bytes / type.size() : TypeSignature.PARTIAL;
  }

  /** The number of basic elements in items of a type, or -1 if the message ends within one. */
  public long elements(Datatype type) {
    return type.map.signature.elementsIn(bytes);
  }

  @Override
  public String toString() {
    return cancelled ? "cancelled" : bytes + " bytes from rank " + source + " with tag " + tag;
  }

  long stamp() {
    return stamp;
  }
}
