package mpi;

import dev.huddlempi.ErrorClass;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hints, as keys and values in the order they were added. */
public final class Info implements Freeable, Cloneable {
  private @Nullable Map<String, String> entries;

  public Info() throws MPIException {
    this(Map.of());
    Lifecycle.check();
  }

  /** Null entries make a null handle, or INFO_ENV, which is filled on first use. */
  Info(@Nullable Map<String, String> entries) {
    this.entries = entries == null ? null : new LinkedHashMap<>(entries);
  }

  public synchronized void set(String key, String value) throws MPIException {
    Errors.run(
        () ->
            entries()
                .put(
                    checkedKey(key),
                    checked(value, 0, MPI.MAX_INFO_VAL, ErrorClass.INFO_VALUE, "value")));
  }

  public synchronized @Nullable String get(String key) throws MPIException {
    return Errors.call(() -> Optional.ofNullable(entries().get(checkedKey(key)))).orElse(null);
  }

  public synchronized void delete(String key) throws MPIException {
    if (!Errors.call(() -> entries().keySet().remove(checkedKey(key)))) {
      throw Errors.raise(Errors.of(ErrorClass.INFO_NOKEY, "finds no key \"" + key + "\"."));
    }
  }

  public synchronized int size() throws MPIException {
    return Errors.call(this::entries).size();
  }

  public synchronized String getKey(int i) throws MPIException {
    List<String> keys = List.copyOf(Errors.call(this::entries).keySet());
    if (i < 0 || i >= keys.size()) {
      throw Errors.raise(
          Errors.of(
              ErrorClass.ARG,
              "was given index " + i + ", but there are " + keys.size() + " keys."));
    }
    return keys.get(i);
  }

  @Override
  public Info clone() {
    try {
      return dup();
    } catch (MPIException error) {
      throw Errors.unchecked(error);
    }
  }

  public synchronized Info dup() throws MPIException {
    return new Info(Errors.call(this::entries));
  }

  @Override
  public synchronized void free() throws MPIException {
    Errors.run(this::entries);
    if (this == MPI.INFO_ENV) {
      throw Errors.raise(Errors.of(ErrorClass.INFO, "cannot free INFO_ENV."));
    }
    entries = null;
  }

  public synchronized boolean isNull() {
    return entries == null && this != MPI.INFO_ENV;
  }

  /** Returns the present hints plus the program's, which replace those with the same key. */
  static dev.huddlempi.Info addedTo(dev.huddlempi.Info present, @Nullable Info added) {
    Map<String, String> all = new LinkedHashMap<>(present.asMap());
    if (added != null && added != MPI.INFO_NULL) {
      all.putAll(added.entries());
    }
    return dev.huddlempi.Info.of(all);
  }

  private synchronized Map<String, String> entries() {
    if (entries == null) {
      if (this != MPI.INFO_ENV) {
        throw Errors.nullHandle(ErrorClass.INFO, "an Info");
      }
      entries = Lifecycle.environment();
    }
    return entries;
  }

  private static String checkedKey(@Nullable String key) {
    return checked(key, 1, MPI.MAX_INFO_KEY, ErrorClass.INFO_KEY, "key");
  }

  private static String checked(
      @Nullable String text, int shortest, int limit, ErrorClass errorClass, String what) {
    if (text == null || text.length() < shortest || text.length() >= limit) {
      throw Errors.of(
          errorClass,
          "needs a %s of %s to %s characters, but was given %s."
              .formatted(
                  what, shortest, limit - 1, text == null ? "null" : "one of " + text.length()));
    }
    return text;
  }
}
