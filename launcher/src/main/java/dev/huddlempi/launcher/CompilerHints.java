package dev.huddlempi.launcher;

/**
 * Tells the JIT where Huddle's code begins, so that it compiles the path of a message once. Left
 * alone it copies that path into every method of the user's that sends or receives. The rules name
 * only Huddle's own classes.
 */
public final class CompilerHints {
  static final String FILE_NAME = "compiler-hints";

  private CompilerHints() {}

  /** The text of a file for {@code -XX:CompileCommandFile}. */
  public static String text() {
    return """
        quiet
        dontinline mpi.Comm::*
        dontinline dev.huddlempi.transport.Channel::*
        """;
  }
}
