package dev.huddlempi.runtime.value;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Function;

/**
 * An exception on its way to another process. It arrives in some form even if it cannot be
 * serialized here, or deserialized there.
 *
 * @param serialized the exception itself, or empty
 */
@SuppressWarnings("ArrayRecordComponent") // Failures are never compared.
public record RemoteFailure(String text, StackTraceElement[] stack, byte[] serialized)
    implements Serializable {

  public static byte[] encode(Throwable thrown) {
    byte[] serialized;
    try {
      serialized = ValueCodec.encode(thrown);
    } catch (IOException | RuntimeException | StackOverflowError notSerializable) {
      serialized = new byte[0];
    }
    try {
      return ValueCodec.encode(
          new RemoteFailure(thrown.toString(), thrown.getStackTrace(), serialized));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The exception with its own stack, or else a RuntimeException that quotes it. */
  public static Throwable decode(byte[] encoded, ClassLoader loader) {
    RemoteFailure failure;
    try {
      failure = (RemoteFailure) Objects.requireNonNull(ValueCodec.decode(encoded, loader));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return failure.toThrowable(loader, RuntimeException::new);
  }

  /** The exception, or else a substitute that is made from its text. Either has its stack. */
  public Throwable toThrowable(ClassLoader loader, Function<String, Throwable> substitute) {
    Throwable copy;
    try {
      copy = (Throwable) Objects.requireNonNull(ValueCodec.decode(serialized, loader));
    } catch (IOException | RuntimeException unreadable) {
      copy = substitute.apply(text);
    }
    copy.setStackTrace(stack);
    return copy;
  }
}
