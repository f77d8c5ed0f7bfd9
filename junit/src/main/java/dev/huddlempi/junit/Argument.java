package dev.huddlempi.junit;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A value that JUnit has supplied in the build's JVM, on its way to the ranks. A rank deserializes
 * it only if it has no better source.
 */
final class Argument implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Stands for a value that is not known yet, or cannot be serialized. */
  static final Argument MISSING = new Argument(new byte[0], false);

  private final byte[] bytes;
  private final boolean immutable;

  /** A {@link Path} is not serializable itself. */
  private record PathName(String name) implements Serializable {}

  private Argument(byte[] bytes, boolean immutable) {
    this.bytes = bytes;
    this.immutable = immutable;
  }

  static Argument of(@Nullable Object value) {
    Object form =
        value instanceof Path path && path.getFileSystem().equals(FileSystems.getDefault())
            ? new PathName(path.toString())
            : value;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(form);
    } catch (IOException notSerializable) {
      return MISSING;
    }
    return new Argument(bytes.toByteArray(), form != null && isImmutable(form.getClass()));
  }

  private static boolean isImmutable(Class<?> type) {
    return MethodType.methodType(type).hasWrappers()
        || type.isEnum()
        || List.of(String.class, PathName.class, File.class, URI.class, URL.class, UUID.class)
            .contains(type);
  }

  boolean isMissing() {
    return bytes.length == 0;
  }

  /** Whether a copy is as good as the original, because nobody can observe a change to it. */
  boolean isImmutable() {
    return immutable;
  }

  @Nullable Object value() throws IOException, ClassNotFoundException {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      Object form = in.readObject();
      return form instanceof PathName path ? Path.of(path.name()) : form;
    }
  }
}
