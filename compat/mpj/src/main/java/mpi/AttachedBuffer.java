package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.dialect.Extensions;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Tracks whether a buffer is attached, and the buffered sends that detaching has to wait for. */
final class AttachedBuffer {
  private static final Deque<dev.huddlempi.Request> UNDER_WAY = new ArrayDeque<>();
  private static volatile boolean attached;

  private AttachedBuffer() {}

  static void attach() {
    attached = true;
  }

  static void detach() {
    awaitSends();
    attached = false;
  }

  static void require() {
    if (!attached) {
      throw MpjErrors.of(
          ErrorClass.BUFFER,
          "needs an attached buffer, and there is none. Call MPI.Buffer_attach first.");
    }
  }

  static synchronized void track(dev.huddlempi.Request send) {
    UNDER_WAY.add(send);
    // Test two older sends for each new one, so that finished sends do not pile up behind a slow
    // one.
    for (int look = 0; look < 2 && !UNDER_WAY.isEmpty() && !Extensions.isScheduled(); look++) {
      dev.huddlempi.Request oldest = UNDER_WAY.remove();
      if (oldest.test().isEmpty()) {
        UNDER_WAY.add(oldest);
      }
    }
  }

  static void awaitSends() {
    for (dev.huddlempi.Request send = take(); send != null; send = take()) {
      send.await();
    }
  }

  private static synchronized dev.huddlempi.@Nullable Request take() {
    return UNDER_WAY.poll();
  }
}
