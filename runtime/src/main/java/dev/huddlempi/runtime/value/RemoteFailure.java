package dev.huddlempi.runtime.value;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Objects;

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
    try {
      return (Throwable) Objects.requireNonNull(ValueCodec.decode(failure.serialized, loader));
    } catch (IOException | RuntimeException unreadable) {
      RuntimeException substitute = new RuntimeException(failure.text);
      substitute.setStackTrace(failure.stack);
      return substitute;
    }
  }
}
