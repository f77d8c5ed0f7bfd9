package dev.huddlempi.trace.rank;

import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventKind;
import java.lang.StackWalker.StackFrame;
import java.security.CodeSource;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the line of the program that makes a call, and numbers those lines. */
final class CallSiteTable {
  /** The frames that a walk usually needs, from this class up to the program's call. */
  private static final int USUAL_DEPTH = 6;

  private static final StackWalker WALKER =
      StackWalker.getInstance(Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE), USUAL_DEPTH);

  private static final ClassValue<Boolean> IS_PROGRAM_CLASS =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          CodeSource source = type.getProtectionDomain().getCodeSource();
          String location = source == null ? "jrt:" : String.valueOf(source.getLocation());
          return !location.startsWith("jrt:")
              && !location.endsWith("/traced.jar")
              && !location.matches(".*/huddle-(trace|runtime|launcher)\\.jar");
        }
      };

  private final Map<String, Numbered> known = new ConcurrentHashMap<>();
  private final EventWriter events;

  record Numbered(int number, CallSite site) {}

  CallSiteTable(EventWriter events) {
    this.events = events;
  }

  /** The site of a call. {@code announced} is the key from an instrumented caller, if any. */
  Numbered of(String call, @Nullable String announced) {
    Numbered numbered = announced == null ? null : withKey(announced);
    return numbered != null && numbered.site().call().equals(call)
        ? numbered
        : withKey(onStack(call).key());
  }

  private static CallSite onStack(String call) {
    Optional<StackFrame> found = WALKER.walk(CallSiteTable::firstOfProgram);
    if (found.isEmpty()) {
      // A thread of the JDK's has called a method reference.
      return new CallSite(call, Thread.class.getName(), "", 0, "");
    }
    StackFrame frame = found.get();
    String file = Objects.requireNonNullElse(frame.getFileName(), "");
    return new CallSite(call, frame.getClassName(), file, Math.max(0, frame.getLineNumber()), "");
  }

  private static Optional<StackFrame> firstOfProgram(Stream<StackFrame> frames) {
    return frames.filter(frame -> IS_PROGRAM_CLASS.get(frame.getDeclaringClass())).findFirst();
  }

  Numbered withKey(String key) {
    Numbered numbered = known.get(key);
    return numbered != null ? numbered : add(key);
  }

  private synchronized Numbered add(String key) {
    Numbered numbered = known.get(key);
    if (numbered == null) {
      CallSite site = CallSite.ofKey(key);
      numbered = new Numbered(known.size(), site);
      long[] numbers = {numbered.number(), site.line()};
      events.write(EventKind.SITE, numbers, site.call(), site.className(), site.file(), "");
      known.put(key, numbered);
    }
    return numbered;
  }
}
