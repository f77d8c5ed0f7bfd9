package dev.huddlempi.junit.protocol;

import dev.huddlempi.launcher.RankList;
import dev.huddlempi.runtime.value.RemoteFailure;
import dev.huddlempi.runtime.value.ValueCodec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import org.opentest4j.TestAbortedException;

/**
 * An exception that a test threw on one rank, in a form that always reaches the build's JVM.
 *
 * @param isAborted whether it is a failed assumption, which skips the test
 */
public record RankFailure(int rank, String prefix, boolean isAborted, RemoteFailure thrown)
    implements RankEvent {

  public static RankFailure of(int rank, int size, Throwable thrown) {
    // A build's console shows a test by its index, so the message also says on how many ranks it
    // ran.
    String prefix = "on " + RankList.count(size) + ", rank " + rank + ": ";
    StackTraceElement[] stack = withoutFrameworkFrames(thrown.getStackTrace());
    var remote = new RemoteFailure(thrown.toString(), stack, serializeWithPrefix(thrown, prefix));
    return new RankFailure(rank, prefix, isFailedAssumption(thrown), remote);
  }

  /** JUnit 5 also accepts the exception of a JUnit 4 assumption. */
  public static boolean isFailedAssumption(Throwable thrown) {
    return thrown instanceof TestAbortedException
        || thrown.getClass().getName().matches("org\\.junit\\.(internal\\.)?AssumptionViolated.*");
  }

  private static StackTraceElement[] withoutFrameworkFrames(StackTraceElement[] frames) {
    int end = frames.length;
    while (end > 0
        && frames[end - 1]
            .getClassName()
            .matches("(java|jdk|org\\.junit\\.platform|dev\\.huddlempi\\.(junit|launcher))\\..*")) {
      end--;
    }
    return end == 0 ? frames : Arrays.copyOf(frames, end);
  }

  /** An exception's message has no setter, so the prefix is added while it is serialized. */
  private static byte[] serializeWithPrefix(Throwable thrown, String prefix) {
    String message = thrown.getMessage();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(ValueCodec.SERIALIZED);
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(message != null && !message.contains(prefix));
          }

          @Override
          @SuppressWarnings("ReferenceEquality") // An equal string may be an expected value.
          protected Object replaceObject(Object part) {
            return part == message ? prefix + message : part;
          }
        }) {
      out.writeObject(thrown);
    } catch (IOException notSerializable) {
      return new byte[0];
    }
    return bytes.toByteArray();
  }

  /** Rebuilds the exception in the build's JVM, with the rank in its message or in a note. */
  public Throwable toThrowable() {

    Throwable copy =
        thrown.toThrowable(
            RankFailure.class.getClassLoader(),
            text ->
                isAborted
                    ? new TestAbortedException(prefix + text)
                    : new AssertionError(prefix + text));
    if (!String.valueOf(copy.getMessage()).contains(prefix)) {
      addNote(copy, prefix + thrown.text());
    }
    return copy;
  }

  /** Attaches text as a suppressed exception, which reports print after the stack trace. */
  public static void addNote(Throwable thrown, String text) {
    Throwable note = new Throwable(text);
    note.setStackTrace(new StackTraceElement[0]);
    thrown.addSuppressed(note);
  }
}
