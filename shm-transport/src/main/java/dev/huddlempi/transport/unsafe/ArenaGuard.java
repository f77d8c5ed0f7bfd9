package dev.huddlempi.transport.unsafe;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.agrona.UnsafeApi;
import dev.huddlempi.agrona.collections.LongHashSet;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps copies apart from the closing of an {@code Arena}. A copy holds this object's monitor, and
 * so does an action that the arena runs before it frees its memory.
 *
 * <p>The JDK's own way, which is to acquire the arena, is barred to the progress thread if the
 * arena is confined. Java 17 has no public type for any of this, hence the reflection.
 */
public final class ArenaGuard implements Runnable {
  private static final Map<Object, ArenaGuard> BY_SCOPE = new WeakHashMap<>();

  /** The buffers whose memory the arena frees only after it has run this guard, by address. */
  private final LongHashSet guarded = new LongHashSet();

  private volatile boolean closed;

  private ArenaGuard() {}

  /**
   * The guard of the memory segment under a buffer. Null if the segment's arena is confined to
   * another thread.
   */
  public static synchronized @Nullable ArenaGuard of(Object segment, long address) {
    try {
      Object scope = requireNonNull(open(segment, "scope").invoke(segment));
      ArenaGuard guard = BY_SCOPE.get(scope);
      if (guard == null) {
        guard = new ArenaGuard();
        BY_SCOPE.put(scope, guard);
      }
      return guard.guarded.contains(address) || guard.register(scope, address) ? guard : null;
    } catch (ReflectiveOperationException unknownJdk) {
      throw new LinkageError("Huddle does not know the arenas of this JDK", unknownJdk);
    }
  }

  /**
   * Registers this guard once more. An arena runs its close actions in reverse order, so the guard
   * has to be added after the action that frees each new buffer.
   */
  private boolean register(Object scope, long address) throws ReflectiveOperationException {
    try {
      open(scope, "addCloseAction", Runnable.class).invoke(scope, this);
    } catch (InvocationTargetException refused) {
      if (Boolean.TRUE.equals(open(scope, "isAlive").invoke(scope))) {
        return false;
      }
      closed = true;
      return true;
    }
    moveToFront(scope);
    guarded.add(address);
    return true;
  }

  /**
   * Newer JDKs keep the first action of a confined arena in a field of its own, and run it before
   * the list of the others. The action just added, at the head of that list, changes places with
   * it.
   */
  private static void moveToFront(Object scope) {
    long listField = offsetOf(scope, "resourceList");
    Object list = listField < 0 ? null : UnsafeApi.getReference(scope, listField);
    long firstField = list == null ? -1 : offsetOf(list, "cache");
    if (list == null || firstField < 0) {
      return;
    }
    long headField = offsetOf(list, "fst");
    Object added = headField < 0 ? null : UnsafeApi.getReference(list, headField);
    Object first = UnsafeApi.getReference(list, firstField);
    long nextField = added == null || first == null ? -1 : offsetOf(added, "next");
    if (nextField >= 0) {
      UnsafeApi.putReference(first, nextField, UnsafeApi.getReference(added, nextField));
      UnsafeApi.putReference(list, headField, first);
      UnsafeApi.putReference(list, firstField, added);
    }
  }

  private static long offsetOf(Object object, String name) {
    return NioBuffers.offsetOf(object.getClass(), name);
  }

  /** A public method of a class that the JDK does not export. */
  private static Method open(Object object, String name, Class<?>... parameters)
      throws NoSuchMethodException {
    Method method = object.getClass().getMethod(name, parameters);
    UnsafeApi.putBoolean(
        method, UnsafeApi.objectFieldOffset(AccessibleObject.class, "override"), true);
    return method;
  }

  public boolean isClosed() {
    return closed;
  }

  @Override
  public synchronized void run() {
    closed = true;
  }
}
