package dev.huddlempi;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Hints, as keys and values in the order they were added. Immutable. */
public final class Info {
  public static final Info EMPTY = new Info(new LinkedHashMap<>());

  private final Map<String, String> entries;

  private Info(Map<String, String> entries) {
    this.entries = entries;
  }

  public static Info of(Map<String, String> entries) {
    return new Info(new LinkedHashMap<>(entries));
  }

  public Info with(String key, String value) {
    Info changed = of(entries);
    changed.entries.put(key, value);
    return changed;
  }

  public Info without(String key) {
    Info changed = of(entries);
    changed.entries.remove(key);
    return changed;
  }

  public Optional<String> get(String key) {
    return Optional.ofNullable(entries.get(key));
  }

  public Map<String, String> asMap() {
    return Collections.unmodifiableMap(entries);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Info info && entries.equals(info.entries);
  }

  @Override
  public int hashCode() {
    return entries.hashCode();
  }

  @Override
  public String toString() {
    return entries.toString();
  }
}
