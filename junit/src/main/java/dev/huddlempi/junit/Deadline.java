package dev.huddlempi.junit;

import dev.huddlempi.launcher.OwnJvm;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.function.Executable;
import org.junit.platform.commons.support.AnnotationSupport;

/** Holds a life-cycle method to its own time limit as JUnit does, by an interrupt. */
final class Deadline extends Thread {
  private static final String SETTING = "junit.jupiter.execution.timeout.";
  private static final Pattern AMOUNT = Pattern.compile("([1-9]\\d{0,9}) ?([nμm]?s|m|h|d)?");

  private final Thread caller = Thread.currentThread();
  private final Duration limit;
  private volatile boolean passed;

  private Deadline(Duration limit) {
    this.limit = limit;
    setDaemon(true);
  }

  /** Zero for no limit. The limit of a test itself is JUnit's to enforce, in the build's JVM. */
  static Duration limitOf(Method method, Phase phase, ExtensionContext context) {
    if (phase == Phase.TEST || phase == Phase.CLASS_INVOCATION || isDisabled(context)) {
      return Duration.ZERO;
    }
    String kind = phase.name().replace("_", "").toLowerCase(Locale.ROOT);
    return AnnotationSupport.findAnnotation(method, Timeout.class)
        .map(own -> Duration.of(own.value(), own.unit().toChronoUnit()))
        .or(() -> configured(kind + ".method.default", context))
        .or(() -> configured("lifecycle.method.default", context))
        .or(() -> configured("default", context))
        .orElse(Duration.ZERO);
  }

  private static boolean isDisabled(ExtensionContext context) {
    String mode = context.getConfigurationParameter(SETTING + "mode").orElse("");
    return mode.equals("disabled") || (mode.equals("disabled_on_debug") && OwnJvm.isDebugged());
  }

  private static Optional<Duration> configured(String key, ExtensionContext context) {
    return context
        .getConfigurationParameter(SETTING + key)
        .map(text -> AMOUNT.matcher(text.toLowerCase(Locale.ROOT)))
        .filter(Matcher::matches)
        .map(amount -> Duration.of(Long.parseLong(amount.group(1)), unitOf(amount.group(2))));
  }

  private static ChronoUnit unitOf(@Nullable String symbol) {
    return switch (symbol == null ? "s" : symbol) {
      case "ns" -> ChronoUnit.NANOS;
      case "μs" -> ChronoUnit.MICROS;
      case "ms" -> ChronoUnit.MILLIS;
      case "m" -> ChronoUnit.MINUTES;
      case "h" -> ChronoUnit.HOURS;
      case "d" -> ChronoUnit.DAYS;
      default -> ChronoUnit.SECONDS;
    };
  }

  static void enforce(Call call, Executable body) throws Throwable {
    if (call.limit().isZero()) {
      body.execute();
      return;
    }
    Deadline deadline = new Deadline(call.limit());
    deadline.start();
    try {
      body.execute();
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
          call.name() + "() timed out after " + call.limit().toMillis() + " ms");
    }
  }

  @Override
  public void run() {
    try {
      TimeUnit.NANOSECONDS.sleep(TimeUnit.NANOSECONDS.convert(limit));
      passed = true;
      caller.interrupt();
    } catch (InterruptedException inTime) {
      // The method has returned.
    }
  }
}
