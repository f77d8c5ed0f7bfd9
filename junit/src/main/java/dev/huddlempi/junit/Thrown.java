package dev.huddlempi.junit;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import org.opentest4j.TestAbortedException;

/** What a test threw on one rank, on its way to the build's JVM. */
final class Thrown implements Report {
  private static final long serialVersionUID = 1L;

  private final int rank;
  private final boolean abort;
  private final String text;
  private final StackTraceElement[] stack;

  /** Empty if it could not be serialized. */
  private final byte[] whole;

  Thrown(int rank, Throwable thrown) {
    this.rank = rank;
    abort = isFailedAssumption(thrown);
    text = thrown.toString();
    stack = withoutHarness(thrown.getStackTrace());
    whole = serializeMarked(thrown);
  }

  /** JUnit 5 also accepts the exception of a JUnit 4 assumption. */
  static boolean isFailedAssumption(Throwable thrown) {
    return thrown instanceof TestAbortedException
        || thrown.getClass().getName().matches("org\\.junit\\.(internal\\.)?AssumptionViolated.*");
  }

  private static StackTraceElement[] withoutHarness(StackTraceElement[] frames) {
    int end = frames.length;
    while (end > 0
        && frames[end - 1]
            .getClassName()
            .matches("(java|jdk|org\\.junit\\.platform|dev\\.huddlempi\\.(junit|launcher))\\..*")) {
      end--;
    }
    return end == 0 ? frames : Arrays.copyOf(frames, end);
  }

  private String mark() {
    return "rank " + rank + ": ";
  }

  /** A throwable's message cannot be set, but a copy can be given another on the way. */
  private byte[] serializeMarked(Throwable thrown) {
    String message = thrown.getMessage();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(message != null && !message.contains(mark()));
          }

          @Override
          @SuppressWarnings("ReferenceEquality") // An equal string may be an expected value.
          protected Object replaceObject(Object part) {
            return part == message ? mark() + message : part;
          }
        }) {
      out.writeObject(thrown);
    } catch (IOException notSerializable) {
      return new byte[0];
    }
    return bytes.toByteArray();
  }

  int rank() {
    return rank;
  }

  /** Whether an assumption failed. */
  boolean isAbort() {
    return abort;
  }

  Throwable restore() {
    Throwable copy;
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(whole))) {
      copy = (Throwable) in.readObject();
    } catch (IOException | ClassNotFoundException unreadable) {
      copy = abort ? new TestAbortedException(mark() + text) : new AssertionError(mark() + text);
    }
    copy.setStackTrace(stack);
    if (!String.valueOf(copy.getMessage()).contains(mark())) {
      addNote(copy, mark() + text);
    }
    return copy;
  }

  /** Reports show the text after the stack trace. */
  static void addNote(Throwable thrown, String text) {
    Throwable note = new Throwable(text);
    note.setStackTrace(new StackTraceElement[0]);
    thrown.addSuppressed(note);
  }
}
