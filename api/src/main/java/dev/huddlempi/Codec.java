package dev.huddlempi;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns objects into bytes and back. Null is a value like any other. */
public interface Codec {
  void encode(@Nullable Object value, java.io.OutputStream out) throws IOException;

  @Nullable Object decode(java.io.InputStream in) throws IOException;

  /**
   * The default codec. It packs a record of primitives, or an array of such records, without Java
   * serialization. Any other value must be {@link java.io.Serializable}.
   */
  static Codec serialization() {
    return SerializationCodec.INSTANCE;
  }
}
