package dev.huddlempi.junit.protocol;

import dev.huddlempi.launcher.jvm.CurrentJvm;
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

/** Interrupts a life-cycle method on a rank when its time limit runs out, as JUnit would. */
public final class MethodTimeout extends Thread {
  private static final String KEY_PREFIX = "junit.jupiter.execution.timeout.";
  private static final Pattern AMOUNT = Pattern.compile("([1-9]\\d{0,9}) ?([nμm]?s|m|h|d)?");

  private final Thread caller = Thread.currentThread();
  private final Duration limit;
  private volatile boolean expired;

  private MethodTimeout(Duration limit) {
    this.limit = limit;
    setDaemon(true);
  }

  /** A method's limit, or zero for none. JUnit enforces a test's own limit in the build's JVM. */
  static Duration limitOf(Method method, MethodKind kind, ExtensionContext context) {
    if (kind == MethodKind.TEST || kind == MethodKind.CLASS_INVOCATION || isDisabled(context)) {
      return Duration.ZERO;
    }
    String name = kind.name().replace("_", "").toLowerCase(Locale.ROOT);
    return AnnotationSupport.findAnnotation(method, Timeout.class)
        .map(own -> Duration.of(own.value(), own.unit().toChronoUnit()))
        .or(() -> configured(name + ".method.default", context))
        .or(() -> configured("lifecycle.method.default", context))
        .or(() -> configured("default", context))
        .orElse(Duration.ZERO);
  }

  private static boolean isDisabled(ExtensionContext context) {
    String mode = context.getConfigurationParameter(KEY_PREFIX + "mode").orElse("");
    return mode.equals("disabled") || (mode.equals("disabled_on_debug") && CurrentJvm.isDebugged());
  }

  private static Optional<Duration> configured(String key, ExtensionContext context) {
    return context
        .getConfigurationParameter(KEY_PREFIX + key)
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

  public static void enforce(MethodCall call, Executable body) throws Throwable {
    if (call.limit().isZero()) {
      body.execute();
      return;
    }
    MethodTimeout timer = new MethodTimeout(call.limit());
    timer.start();
    try {
      body.execute();
    } catch (Exception thrown) {
      if (!timer.expired) {
        throw thrown;
      }
    } finally {
      timer.interrupt();
    }
    if (timer.expired) {
      Thread.interrupted();
      throw new TimeoutException(
          call.name() + "() timed out after " + call.limit().toMillis() + " ms");
    }
  }

  @Override
  public void run() {
    try {
      TimeUnit.NANOSECONDS.sleep(TimeUnit.NANOSECONDS.convert(limit));
      expired = true;
      caller.interrupt();
    } catch (InterruptedException inTime) {
      // The method has returned.
    }
  }
}
