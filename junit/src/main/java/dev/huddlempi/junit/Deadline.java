package dev.huddlempi.junit;

import java.util.Locale;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.platform.commons.support.AnnotationSupport;

/** Holds a life-cycle method to its own {@code @Timeout} as JUnit does, by an interrupt. */
final class Deadline extends Thread {
  private final Thread caller = Thread.currentThread();
  private final Timeout limit;
  private volatile boolean passed;

  private Deadline(Timeout limit) {
    this.limit = limit;
    setDaemon(true);
  }

  static void invoke(Call call, @Nullable Object target, TestInfo info) throws Throwable {
    Timeout limit = AnnotationSupport.findAnnotation(call.method(), Timeout.class).orElse(null);
    if (limit == null) {
      call.invoke(target, info);
      return;
    }
    Deadline deadline = new Deadline(limit);
    deadline.start();
    try {
      call.invoke(target, info);
    } catch (Exception thrown) {
      if (!deadline.passed) {
        throw thrown;
      }
    } finally {
      deadline.interrupt();
    }
    if (deadline.passed) {
      Thread.interrupted();
      throw new TimeoutException(
          call.name()
              + "() timed out after "
              + limit.value()
              + " "
              + limit.unit().name().toLowerCase(Locale.ROOT));
    }
  }

  @Override
  public void run() {
    try {
      limit.unit().sleep(limit.value());
      passed = true;
      caller.interrupt();
    } catch (InterruptedException inTime) {
      // The method has returned.
    }
  }
}
