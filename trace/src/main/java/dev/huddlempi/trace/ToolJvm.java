package dev.huddlempi.trace;

import java.io.File;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The JVM that Chronicle Queue runs in, since no other has the options that it needs. */
public final class ToolJvm {
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.reflect",
          "java.io",
          "java.nio",
          "java.util",
          "sun.nio.ch",
          "jdk.internal.misc",
          "jdk.internal.ref");
  private static final List<String> JARS =
      List.of(
          "huddle-trace.jar",
          "huddle-launcher.jar",
          "huddle-shm-transport.jar",
          "huddle-agrona.jar",
          "trace" + File.separator + "*");

  /** From this release on, the JDK warns of what Chronicle does. */
  private static final int WARNS_OF_UNSAFE = 24;

  private ToolJvm() {}

  /** Standard error is the caller's. The words are those of {@code Tool.main}. */
  public static ProcessBuilder command(Path lib, String... words) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    for (String name : OPENED) {
      command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED");
    }
    if (Runtime.version().feature() >= WARNS_OF_UNSAFE) {
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    // Beside a job it must take as little of the cores as it can.
    command.addAll(
        List.of("-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"));
    command.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"));
    command.add("-Ddev.huddlempi.agrona.disable.bounds.checks=true");
    command.add("-cp");
    command.add(
        String.join(
            File.pathSeparator, JARS.stream().map(jar -> lib + File.separator + jar).toList()));
    command.add("dev.huddlempi.trace.tool.Tool");
    command.addAll(List.of(words));
    ProcessBuilder builder = new ProcessBuilder(command).redirectError(Redirect.INHERIT);
    // They are meant for the user's program.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    return builder;
  }
}
