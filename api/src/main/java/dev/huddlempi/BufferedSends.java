package dev.huddlempi;

import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Send;

/** Keeps count of the attached buffer that buffered sends use until they have left. */
final class BufferedSends {
  private static final long DETACHED = -1;

  private final Endpoint endpoint;
  private long capacity = DETACHED;
  private long used;
  private int pending;

  /** A message of fewer bytes takes no room in the buffer, and so needs none attached. */
  private long exemptBytes;

  BufferedSends(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  void attach(long bytes) {
    Checks.notNegative(ErrorClass.BUFFER, "a size", bytes);
    endpoint.enter();
    try {
      if (capacity != DETACHED) {
        throw new MpiException(
            ErrorClass.BUFFER,
            "finds a buffer of " + capacity + " bytes attached already. Detach it first.");
      }
      capacity = bytes;
    } finally {
      endpoint.leave();
    }
  }

  void replace(long bytes) {
    endpoint.enter();
    try {
      capacity = bytes;
    } finally {
      endpoint.leave();
    }
  }

  void exemptBelow(long bytes) {
    exemptBytes = bytes;
  }

  long detach() {
    endpoint.enter();
    try {
      if (capacity == DETACHED) {
        throw new MpiException(ErrorClass.BUFFER, "finds no buffer attached.");
      }
      endpoint.await(() -> pending == 0);
      long attached = capacity;
      capacity = DETACHED;
      return attached;
    } finally {
      endpoint.leave();
    }
  }

  void forget() {
    capacity = DETACHED;
    exemptBytes = 0;
  }

  void send(Communicator communicator, Buf buf, int to, int tag) {
    long bytes = buf.bytes();
    boolean exempt = bytes < exemptBytes;
    endpoint.enter();
    try {
      if (!exempt && !hasRoom(bytes)) {
        throw communicator.error(ErrorClass.BUFFER, lackOfRoom(bytes));
      }
      if (Checking.ON && !hasRoom(bytes)) {
        Checking.failHere(lackOfRoom(bytes));
      }
      Send send = communicator.channel().startSend(buf.region(), to, tag, buf.stamp(), false, true);
      if (!send.isMet()) {
        long taken = exempt ? 0 : bytes;
        used += taken;
        pending++;
        send.whenDone(
            () -> {
              used -= taken;
              pending--;
            });
      }
    } finally {
      endpoint.leave();
    }
  }

  private boolean hasRoom(long bytes) {
    return used + bytes <= capacity || endpoint.test(() -> used + bytes <= capacity);
  }

  private String lackOfRoom(long bytes) {
    return capacity == DETACHED
        ? "needs an attached buffer for its " + bytes + " bytes, and there is none."
        : "needs "
            + bytes
            + " bytes, but the attached buffer has "
            + (capacity - used)
            + " of "
            + capacity
            + " free. Attach a larger one.";
  }
}
