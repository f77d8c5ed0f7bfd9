package dev.huddlempi.junit.rank;

import java.lang.invoke.MethodType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;

/** One namespace of what extensions keep in a {@link RankContext}. */
record RankStore(RankContext context, Namespace namespace) implements ExtensionContext.Store {

  record Key(Namespace namespace, Object key) {}

  @Override
  public @Nullable Object get(Object key) {
    Key full = new Key(namespace, key);
    for (RankContext holder = context; holder != null; holder = holder.parent) {
      if (holder.stored.containsKey(full)) {
        return holder.stored.get(full);
      }
    }
    return null;
  }

  @Override
  public <V> @Nullable V get(Object key, Class<V> type) {
    return cast(get(key), type);
  }

  @Override
  public <K, V> @Nullable Object getOrComputeIfAbsent(K key, Function<K, V> creator) {
    synchronized (context.stored) {
      if (get(key) == null) {
        put(key, creator.apply(key));
      }
      return get(key);
    }
  }

  @Override
  public <K, V> @Nullable V getOrComputeIfAbsent(K key, Function<K, V> creator, Class<V> type) {
    return cast(getOrComputeIfAbsent(key, creator), type);
  }

  /** JUnit 6's name for {@code getOrComputeIfAbsent}. This module is built against JUnit 5. */
  public <K, V> @Nullable Object computeIfAbsent(K key, Function<K, V> creator) {
    return getOrComputeIfAbsent(key, creator);
  }

  public <K, V> @Nullable V computeIfAbsent(K key, Function<K, V> creator, Class<V> type) {
    return getOrComputeIfAbsent(key, creator, type);
  }

  @Override
  public void put(Object key, @Nullable Object value) {
    context.stored.put(new Key(namespace, key), value);
  }

  @Override
  public @Nullable Object remove(Object key) {
    return context.stored.remove(new Key(namespace, key));
  }

  @Override
  public <V> @Nullable V remove(Object key, Class<V> type) {
    return cast(remove(key), type);
  }

  @SuppressWarnings("unchecked") // The wrapper of a primitive type has the same type argument.
  private static <V> @Nullable V cast(@Nullable Object value, Class<V> type) {
    return (V) MethodType.methodType(type).wrap().returnType().cast(value);
  }
}
