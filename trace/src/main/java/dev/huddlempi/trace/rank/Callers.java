package dev.huddlempi.trace.rank;

import dev.huddlempi.trace.Kind;
import dev.huddlempi.trace.Site;
import java.lang.StackWalker.StackFrame;
import java.security.CodeSource;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the line of the program that makes a call, and numbers those lines. */
final class Callers {
  /** This class twice, the recorder, the call and its caller. */
  private static final int USUAL_DEPTH = 6;

  private static final StackWalker WALKER =
      StackWalker.getInstance(Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE), USUAL_DEPTH);

  private static final ClassValue<Boolean> OF_PROGRAM =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          CodeSource source = type.getProtectionDomain().getCodeSource();
          String location = source == null ? "jrt:" : String.valueOf(source.getLocation());
          return !location.startsWith("jrt:")
              && !location.endsWith("/traced.jar")
              && !location.endsWith("/huddle-trace.jar");
        }
      };

  private final Map<String, Numbered> known = new ConcurrentHashMap<>();
  private final Events events;

  record Numbered(int number, Site site) {}

  Callers(Events events) {
    this.events = events;
  }

  /** {@code marked} is the {@link Site#key} that the caller has given, if it has. */
  Numbered of(String call, @Nullable String marked) {
    Numbered numbered = marked == null ? null : withKey(marked);
    return numbered != null && numbered.site().call().equals(call)
        ? numbered
        : withKey(onStack(call).key());
  }

  private static Site onStack(String call) {
    // There is none if a thread of the JDK's calls a method reference.
    StackFrame caller =
        WALKER
            .walk(
                frames ->
                    frames.filter(frame -> OF_PROGRAM.get(frame.getDeclaringClass())).findFirst())
            .orElse(null);
    return caller == null
        ? new Site(call, Thread.class.getName(), "", 0, "")
        : new Site(
            call,
            caller.getClassName(),
            Objects.requireNonNullElse(caller.getFileName(), ""),
            Math.max(0, caller.getLineNumber()),
            "");
  }

  private Numbered withKey(String key) {
    Numbered numbered = known.get(key);
    return numbered != null ? numbered : add(key);
  }

  private synchronized Numbered add(String key) {
    Numbered numbered = known.get(key);
    if (numbered == null) {
      Site site = Site.ofKey(key);
      numbered = new Numbered(known.size(), site);
      events.write(
          Kind.SITE,
          new long[] {numbered.number(), site.line()},
          site.call(),
          site.className(),
          site.file(),
          "");
      known.put(key, numbered);
    }
    return numbered;
  }
}
