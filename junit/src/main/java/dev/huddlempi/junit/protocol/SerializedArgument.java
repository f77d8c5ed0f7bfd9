package dev.huddlempi.junit.protocol;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.RepetitionInfo;

/**
 * A value that JUnit has supplied in the build's JVM, for the ranks. It stays serialized until a
 * rank needs it, because an extension on the rank may supply its own.
 *
 * @param isImmutable whether a copy can replace the original without anyone noticing
 */
@SuppressWarnings("ArrayRecordComponent") // Arguments are never compared.
public record SerializedArgument(byte[] bytes, boolean isImmutable) implements Serializable {
  /** Stands for a value that is not known yet, or cannot be serialized. */
  public static final SerializedArgument MISSING = new SerializedArgument(new byte[0], false);

  /** Stands for a {@link Path}, which is not serializable. */
  private record PathName(String name) implements Serializable {}

  /** Stands for JUnit's own, which is not serializable. */
  private record Repetition(
      int getCurrentRepetition,
      int getTotalRepetitions,
      int getFailureCount,
      int getFailureThreshold)
      implements RepetitionInfo, Serializable {
    static Repetition of(RepetitionInfo info) {
      boolean counts = JupiterFeatures.FAILURE_THRESHOLDS;
      return new Repetition(
          info.getCurrentRepetition(),
          info.getTotalRepetitions(),
          counts ? info.getFailureCount() : 0,
          counts ? info.getFailureThreshold() : 0);
    }
  }

  public static SerializedArgument of(@Nullable Object value) {
    Object form =
        value instanceof Path path && path.getFileSystem().equals(FileSystems.getDefault())
            ? new PathName(path.toString())
            : value instanceof RepetitionInfo info ? Repetition.of(info) : value;
    try {
      boolean immutable = form != null && isImmutableType(form.getClass());
      return new SerializedArgument(ObjectChannel.serialize(form), immutable);
    } catch (IOException notSerializable) {
      return MISSING;
    }
  }

  private static boolean isImmutableType(Class<?> type) {
    return MethodType.methodType(type).hasWrappers()
        || type.isEnum()
        || List.of(String.class, PathName.class, File.class, URI.class, URL.class, UUID.class)
            .contains(type);
  }

  public boolean isMissing() {
    return bytes.length == 0;
  }

  public @Nullable Object value() throws IOException {
    Object form = ObjectChannel.deserialize(bytes);
    return form instanceof PathName path ? Path.of(path.name()) : form;
  }
}
