package dev.huddlempi;

import dev.huddlempi.runtime.error.ErrorKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value or none. Unlike in an {@link java.util.Optional}, the value may be null. */
public class Maybe<T extends @Nullable Object> {
  private final List<T> content;

  Maybe(List<T> content) {
    this.content = content;
  }

  public final boolean isPresent() {
    return !content.isEmpty();
  }

  public final T get() {
    if (content.isEmpty()) {
      throw ErrorKind.ARG.error(
          "asks for a value, but this rank got none. Check isPresent() first.");
    }
    return content.get(0);
  }

  public final T orElse(T other) {
    return isPresent() ? get() : other;
  }

  @Override
  public final String toString() {
    return isPresent() ? String.valueOf(get()) : "no value";
  }
}
