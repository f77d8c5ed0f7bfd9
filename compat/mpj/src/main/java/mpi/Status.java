package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.runtime.error.JobFailure;

/** Where a message came from, and how much it holds. */
public class Status extends mpjdev.Status {
  private BaseType base = BaseType.NONE;
  private int bytes;
  private boolean cancelled;

  /** An empty status. */
  public Status() {
    source = MpjConstants.ANY_SOURCE;
    tag = MpjConstants.ANY_TAG;
  }

  private Status(dev.huddlempi.Status message, BaseType base, int elements) {
    this.base = base;
    source = MpjConstants.rankFromApi(message.source());
    tag = MpjConstants.tagFromApi(message.tag());
    bytes = (int) Math.min(message.bytes(), Integer.MAX_VALUE);
    cancelled = message.isCancelled();
    numEls = elements;
    count = elements;
  }

  static Status ofSend(dev.huddlempi.Status completion, int tag) {
    Status status = new Status(completion, BaseType.NONE, 0);
    status.tag = tag;
    return status;
  }

  static Status ofProbe(dev.huddlempi.Status message) {
    BaseType sent = BaseType.of(message);
    return new Status(
        message,
        sent,
        sent == BaseType.OBJECT
            ? Extensions.sentObjects(message)
            : (int) (message.bytes() >> sent.shift));
  }

  /** The status of a receive of primitives. It throws if the message had another type. */
  static Status ofPrimitives(dev.huddlempi.Status message, Datatype type, int posted) {
    BaseType base = type.base;
    if (Extensions.sentType(message) != base.element && message.bytes() > 0) {
      throw wrongType(base, message.source(), BaseType.of(message));
    }
    return ofReceive(message, type, posted, (int) (message.bytes() >> base.shift));
  }

  static Status ofReceive(dev.huddlempi.Status message, Datatype type, int posted, int elements) {
    Status status = new Status(message, type.base, elements);
    int size = type.Size();
    if (size != 1) {
      status.count = size == 0 ? posted : status.items(size);
    }
    return status;
  }

  static MPIException wrongType(BaseType expected, int sender, BaseType sent) {
    return MpjErrors.of(
        ErrorClass.TYPE, "expects " + expected + ", but rank " + sender + " sent " + sent + ".");
  }

  private int items(int size) {
    return numEls % size == 0 ? numEls / size : MpjConstants.UNDEFINED;
  }

  /** The number of items, or {@link MPI#UNDEFINED} if the message ends within one. */
  public int Get_count(Datatype datatype) throws MPIException {
    int size = Datatype.nonNull(datatype).Size();
    if (size == 0) {
      return numEls == 0 ? count : MpjConstants.UNDEFINED;
    }
    return datatype.base == base ? items(size) : countAs(datatype.base);
  }

  /** The number of array elements. */
  public int Get_elements(Datatype datatype) throws MPIException {
    if (Datatype.nonNull(datatype).Size() == 0) {
      return MpjConstants.UNDEFINED;
    }
    return datatype.base == base ? numEls : countAs(datatype.base);
  }

  private int countAs(BaseType other) {
    if (other == BaseType.PACKED) {
      return bytes;
    }
    if (numEls > 0) {
      System.err.println(
          JobFailure.describe(
              "asks for " + other + ", but the message holds " + base + "; the answer is 0."));
    }
    return 0;
  }

  public boolean Test_cancelled() throws MPIException {
    return cancelled;
  }

  public void free() {}
}
