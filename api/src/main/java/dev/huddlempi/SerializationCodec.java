package dev.huddlempi;

import dev.huddlempi.runtime.value.ValueCodec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The default codec. */
enum SerializationCodec implements Codec {
  INSTANCE;

  @Override
  public void encode(@Nullable Object value, java.io.OutputStream out) throws IOException {
    ValueCodec.encode(value, out);
  }

  @Override
  public @Nullable Object decode(java.io.InputStream in) throws IOException {
    return ValueCodec.decode(in, Thread.currentThread().getContextClassLoader());
  }
}
