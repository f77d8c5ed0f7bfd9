package dev.huddlempi.trace;

import dev.huddlempi.launcher.platform.Encodings;
import dev.huddlempi.launcher.platform.Executables;
import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Starts the JVM in which Chronicle Queue runs. It needs options that a launcher may lack. */
public final class ToolJvm {
  private static final String OPENED_PACKAGES =
      "java.lang java.lang.reflect java.io java.nio java.util sun.nio.ch jdk.internal.misc jdk.internal.ref";
  private static final List<String> JARS =
      List.of(
          "huddle-trace.jar",
          "huddle-launcher.jar",
          "huddle-shm-transport.jar",
          "huddle-agrona.jar",
          "trace" + File.separator + "*");

  /** From this release on, the JDK warns about Chronicle's use of {@code sun.misc.Unsafe}. */
  private static final int WARNS_OF_UNSAFE = 24;

  private ToolJvm() {}

  /** The command for {@code ToolMain} with these arguments. It inherits standard error. */
  public static ProcessBuilder command(Path lib, Object... arguments) {
    String classPath =
        String.join(
            File.pathSeparator, JARS.stream().map(jar -> lib + File.separator + jar).toList());
    ProcessBuilder builder = Executables.javaWithoutUserOptions(classPath);
    List<String> command = builder.command();
    command.addAll(Encodings.optionsForChild());
    for (String name : OPENED_PACKAGES.split(" ", -1)) {
      command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
    }
    if (Runtime.version().feature() >= WARNS_OF_UNSAFE) {
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    // This JVM runs beside a job, so it must use as little processor time as it can.
    command.addAll(List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"));
    command.add("-Ddev.huddlempi.agrona.disable.bounds.checks=true");

    command.add("dev.huddlempi.trace.tool.ToolMain");
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    return builder.redirectError(Redirect.INHERIT);
  }
}
