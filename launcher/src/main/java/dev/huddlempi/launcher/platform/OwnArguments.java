package dev.huddlempi.launcher.platform;

import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways to learn where this JVM's arguments begin and end. None works on every system. */
public final class OwnArguments {
  private OwnArguments() {}

  /**
   * The words of this process's command line; none on Windows. This prefers {@code /proc}, since
   * the JDK loses arguments past one page, or after an empty one.
   */
  public static List<String> fromSystem() {
    try {
      byte[] line = Files.readAllBytes(Path.of("/proc/self/cmdline"));
      return List.of(new String(line, 0, line.length - 1, Encodings.NATIVE).split("\0", -1));
    } catch (IOException notLinux) {
      return List.of(ProcessHandle.current().info().arguments().orElse(new String[0]));
    }
  }

  /** Whether {@code java} may have replaced some of these arguments with the names of files. */
  public static boolean mayBeExpanded(String arguments) {
    return OperatingSystem.IS_WINDOWS && (arguments.contains("*") || arguments.contains("?"));
  }

  /**
   * The parameter of the outermost {@code main} on this thread's stack, as it is now. The JDK shows
   * local variables only through its internal {@code LiveStackFrame}.
   */
  public static Optional<List<String>> fromMainFrame() {
    try {
      Class<?> liveFrame = Class.forName("java.lang.LiveStackFrame");
      Lookup lookup = lookupIn(liveFrame);
      MethodHandle locals = lookup.findVirtual(liveFrame, "getLocals", methodType(Object[].class));
      StackWalker walker =
          (StackWalker)
              lookup
                  .findStatic(liveFrame, "getStackWalker", methodType(StackWalker.class))
                  .invoke();
      Optional<StackFrame> main =
          walker.walk(Stream::toList).stream()
              .filter(frame -> frame.getMethodName().equals("main"))
              .reduce((inner, outer) -> outer);
      Object[] variables = main.isPresent() ? (Object[]) locals.invoke(main.get()) : new Object[0];
      return Arrays.stream(variables)
          .filter(String[].class::isInstance)
          .map(array -> Arrays.asList((String[]) array))
          .findFirst();
    } catch (Throwable otherJdk) {
      return Optional.empty();
    }
  }

  /** A lookup with a JDK class's own access. It needs no flag, which this JVM would lack. */
  private static Lookup lookupIn(Class<?> type) throws ReflectiveOperationException {
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    Object constructor =
        factory
            .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(
                factory.getMethod("getReflectionFactory").invoke(null),
                Lookup.class,
                Lookup.class.getDeclaredConstructor(Class.class));
    return (Lookup) ((Constructor<?>) constructor).newInstance(type);
  }
}
