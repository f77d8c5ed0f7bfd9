package dev.huddlempi.runtime.error;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds, in a stack, the MPI call that a program made and the line that made it. */
public final class CallSite {
  private static final Set<String> LIBRARY_PACKAGES =
      Set.of("dev.huddlempi", "dev.huddlempi.dialect", "mpjbuf");
  private static final List<String> LIBRARY_PREFIXES =
      List.of(
          "dev.huddlempi.transport.",
          "dev.huddlempi.collectives.",
          "dev.huddlempi.runtime.",
          "dev.huddlempi.simulator.rank.",
          "dev.huddlempi.simulator.time.",
          "dev.huddlempi.simulator.protocol.",
          "dev.huddlempi.trace.");
  private static final List<String> PLATFORM_PREFIXES =
      List.of(
          "java.",
          "jdk.",
          "sun.",
          "dev.huddlempi.launcher.",
          "dev.huddlempi.junit.",
          "dev.huddlempi.simulator.rerun.",
          "dev.huddlempi.cluster.");

  private static final Map<String, String> ORIGINS = new ConcurrentHashMap<>();

  private CallSite() {}

  /** The MPI call that this thread is in. */
  public static String here() {
    return of(new Throwable().getStackTrace());
  }

  /** Such as "recv at Heat.java:41". */
  public static String of(StackTraceElement[] stack) {
    int caller = firstOfProgram(stack);
    String call = "a call";
    for (StackTraceElement frame : Arrays.asList(stack).subList(0, caller)) {
      String name = frame.getClassName();
      if (isLibrary(name)) {
        call =
            frame.getMethodName().equals("<init>")
                ? "new " + name.substring(name.lastIndexOf('.') + 1)
                : frame.getMethodName();
      }
    }
    if (caller < stack.length) {
      return call + " at " + place(stack[caller]);
    }
    return switch (call) {
      case "run" -> "the end of the program";
      case "endTest" -> "the end of the test";
      default -> call;
    };
  }

  /** The program's innermost line, such as "Heat.java:41", or empty. */
  public static String placeOf(StackTraceElement[] stack) {
    int caller = firstOfProgram(stack);
    return caller < stack.length ? place(stack[caller]) : "";
  }

  private static int firstOfProgram(StackTraceElement[] stack) {
    int depth = 0;
    while (depth < stack.length
        && (isLibrary(stack[depth].getClassName())
            || PLATFORM_PREFIXES.stream().anyMatch(stack[depth].getClassName()::startsWith))) {
      depth++;
    }
    return depth;
  }

  private static String place(StackTraceElement frame) {
    return frame.getFileName() == null || frame.getLineNumber() < 0
        ? frame.getClassName() + "." + frame.getMethodName()
        : frame.getFileName() + ":" + frame.getLineNumber();
  }

  private static boolean isLibrary(String className) {
    String packageName = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    return LIBRARY_PACKAGES.contains(packageName)
        || LIBRARY_PREFIXES.stream().anyMatch(className::startsWith)
        || (packageName.equals("mpi") && origin(className).equals(origin("mpi.MPI")));
  }

  /** The jar or directory of a class. Programs put classes of their own into package mpi, too. */
  private static String origin(String className) {
    return ORIGINS.computeIfAbsent(className, CallSite::findOrigin);
  }

  private static String findOrigin(String className) {
    // Another thread's stack shows the classes of lambdas, which have no file of their own.
    String file = className.split("\\$", 2)[0].replace('.', '/') + ".class";
    return String.valueOf(CallSite.class.getResource("/" + file)).replace(file, "");
  }
}
