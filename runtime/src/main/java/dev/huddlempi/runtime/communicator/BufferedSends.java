package dev.huddlempi.runtime.communicator;

import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.Send;

/**
 * Buffered sends. Huddle copies their data to memory of its own, and only counts how much of the
 * attached buffer they would use until they have left.
 */
public final class BufferedSends {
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

  public void attach(long bytes) {
    ErrorKind.BUFFER.checkNotNegative("a size", bytes);
    endpoint.runLocked(
        () -> {
          if (capacity != DETACHED) {
            throw ErrorKind.BUFFER.error(
                "finds a buffer of " + capacity + " bytes attached already. Detach it first.");
          }
          capacity = bytes;
        });
  }

  /** Attaches a buffer in place of the present one, without waiting for its messages. */
  public void replace(long bytes) {
    endpoint.runLocked(() -> capacity = bytes);
  }

  public void exemptBelow(long bytes) {
    exemptBytes = bytes;
  }

  public long detach() {
    endpoint.enter();
    try {
      if (capacity == DETACHED) {
        throw ErrorKind.BUFFER.error("finds no buffer attached.");
      }
      endpoint.await(() -> pending == 0);
      long attached = capacity;
      capacity = DETACHED;
      return attached;
    } finally {
      endpoint.leave();
    }
  }

  public void forget() {
    capacity = DETACHED;
    exemptBytes = 0;
  }

  public void send(CommunicatorState communicator, Region data, long stamp, int to, int tag) {
    long bytes = data.bytes();
    boolean exempt = bytes < exemptBytes;
    endpoint.enter();
    try {
      if (!exempt && !hasRoom(bytes)) {
        throw communicator.error(ErrorKind.BUFFER, lackOfRoom(bytes));
      }
      if (Checking.ON && !hasRoom(bytes)) {
        Checking.failHere(lackOfRoom(bytes));
      }
      Send send = communicator.channel.startSend(data, to, tag, stamp, false, true);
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
        : "needs %s bytes, but the attached buffer has %s of %s free. Attach a larger one."
            .formatted(bytes, capacity - used, capacity);
  }
}
