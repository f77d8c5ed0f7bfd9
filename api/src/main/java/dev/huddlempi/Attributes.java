package dev.huddlempi;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Values that a program or library attaches to a handle, on this rank alone. */
public final class Attributes {
  private final Map<Key<?>, Entry<?>> entries = new LinkedHashMap<>();

  /** Names one attribute. Keys are equal only to themselves. */
  public static final class Key<T> {
    private final @Nullable UnaryOperator<T> copier;
    private final @Nullable Consumer<T> deleter;

    private Key(@Nullable UnaryOperator<T> copier, @Nullable Consumer<T> deleter) {
      this.copier = copier;
      this.deleter = deleter;
    }

    /** A key whose values a duplicate does not inherit. */
    public static <T> Key<T> create() {
      return new Key<>(null, null);
    }

    /** A new key like this one, whose values a duplicate inherits through a function. */
    public Key<T> copiedBy(UnaryOperator<T> function) {
      return new Key<>(function, deleter);
    }

    /** A new key like this one, with an action for values that are replaced, removed or freed. */
    public Key<T> deletedBy(Consumer<T> action) {
      return new Key<>(copier, action);
    }
  }

  private record Entry<T>(Key<T> key, T value) {
    void copyTo(Attributes duplicate) {
      if (key.copier != null) {
        duplicate.set(key, key.copier.apply(value));
      }
    }

    void delete() {
      if (key.deleter != null) {
        key.deleter.accept(value);
      }
    }
  }

  Attributes() {}

  public synchronized <T> void set(Key<T> key, T value) {
    remove(key);
    entries.put(key, new Entry<>(key, value));
  }

  @SuppressWarnings("unchecked") // set() stores each value under a key of its type
  public synchronized <T> Optional<T> get(Key<T> key) {
    Entry<T> entry = (Entry<T>) entries.get(key);
    return entry == null ? Optional.empty() : Optional.of(entry.value);
  }

  public synchronized void remove(Key<?> key) {
    Entry<?> entry = entries.remove(key);
    if (entry != null) {
      entry.delete();
    }
  }

  synchronized void copyTo(Attributes duplicate) {
    for (Entry<?> entry : List.copyOf(entries.values())) {
      entry.copyTo(duplicate);
    }
  }

  synchronized void moveTo(Attributes heir) {
    heir.entries.putAll(entries);
  }

  /** Deletes the newest first, as MPI asks. */
  synchronized void clear() {
    List<Key<?>> keys = new ArrayList<>(entries.keySet());
    for (int i = keys.size() - 1; i >= 0; i--) {
      remove(keys.get(i));
    }
  }
}
