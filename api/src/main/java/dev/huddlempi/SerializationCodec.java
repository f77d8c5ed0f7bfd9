package dev.huddlempi;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.jspecify.annotations.Nullable;

/** Java serialization. The bytes come only from ranks of the same user's job. */
enum SerializationCodec implements Codec {
  INSTANCE;

  @Override
  public void encode(@Nullable Object value, java.io.OutputStream out) throws IOException {
    try (ObjectOutputStream objects = new ObjectOutputStream(out)) {
      objects.writeObject(value);
    }
  }

  @Override
  public @Nullable Object decode(java.io.InputStream in) throws IOException {
    try (ObjectInputStream objects = new ObjectInputStream(in)) {
      return objects.readObject();
    } catch (ClassNotFoundException missing) {
      throw new IOException(missing);
    }
  }
}
