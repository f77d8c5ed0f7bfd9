package dev.huddlempi;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns objects into bytes and back. Null is a value like any other. */
public interface Codec {
  void encode(@Nullable Object value, java.io.OutputStream out) throws IOException;

  @Nullable Object decode(java.io.InputStream in) throws IOException;

  /** Java serialization, which takes any {@link java.io.Serializable}, records included. */
  static Codec serialization() {
    return SerializationCodec.INSTANCE;
  }
}
