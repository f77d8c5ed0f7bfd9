package dev.huddlempi;

import dev.huddlempi.transport.Endpoint;
import dev.huddlempi.transport.Send;

/** Keeps count of the attached buffer that buffered sends use until they have left. */
final class BufferedSends {
  private static final long DETACHED = -1;

  private final Endpoint endpoint;
  private long capacity = DETACHED;
  private long used;
  private int pending;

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
  }

  void send(Communicator communicator, Buf buf, int to, int tag) {
    long bytes = buf.bytes();
    endpoint.enter();
    try {
      if (used + bytes > capacity && !endpoint.test(() -> used + bytes <= capacity)) {
        throw communicator.error(
            ErrorClass.BUFFER,
            capacity == DETACHED
                ? "needs an attached buffer for its " + bytes + " bytes, and there is none."
                : "needs "
                    + bytes
                    + " bytes, but the attached buffer has "
                    + (capacity - used)
                    + " of "
                    + capacity
                    + " free. Attach a larger one.");
      }
      Send send = communicator.channel().startSend(buf.region(), to, tag, buf.stamp(), false, true);
      if (!send.isMet()) {
        used += bytes;
        pending++;
        send.whenDone(
            () -> {
              used -= bytes;
              pending--;
            });
      }
    } finally {
      endpoint.leave();
    }
  }
}
