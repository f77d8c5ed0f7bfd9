package dev.huddlempi;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import org.jspecify.annotations.Nullable;

/** Java serialization. The bytes come only from ranks of the same user's job. */
enum SerializationCodec implements Codec {
  INSTANCE;

  /** Finds classes as the calling program does, which may have a class loader of its own. */
  private static final class ProgramObjects extends ObjectInputStream {
    ProgramObjects(java.io.InputStream in) throws IOException {
      super(in);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass type)
        throws IOException, ClassNotFoundException {
      try {
        return Class.forName(type.getName(), false, Thread.currentThread().getContextClassLoader());
      } catch (ClassNotFoundException primitiveOrElsewhere) {
        return super.resolveClass(type);
      }
    }
  }

  @Override
  public void encode(@Nullable Object value, java.io.OutputStream out) throws IOException {
    try (ObjectOutputStream objects = new ObjectOutputStream(out)) {
      objects.writeObject(value);
    }
  }

  @Override
  public @Nullable Object decode(java.io.InputStream in) throws IOException {
    try (ObjectInputStream objects = new ProgramObjects(in)) {
      return objects.readObject();
    } catch (ClassNotFoundException missing) {
      throw new IOException(missing);
    }
  }
}
