package dev.huddlempi.runtime.check;

import dev.huddlempi.runtime.error.CallSite;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Under {@code --check}, what the program has begun and must end before Finalize, such as a handle
 * that it must free.
 */
public final class Leaks {
  /** The keys are compared by identity, since none of their classes defines equality. */
  private static final Map<Object, Supplier<String>> OPEN = new LinkedHashMap<>();

  private static final Map<Object, Supplier<String>> HANDLES = new LinkedHashMap<>();

  private Leaks() {}

  /** {@code finding} turns the call that this thread is in into a report, should one be needed. */
  public static void add(Object handle, UnaryOperator<String> finding) {
    String site = CallSite.here();
    add(handle, () -> finding.apply(site));
  }

  static synchronized void add(Object handle, Supplier<String> finding) {
    OPEN.put(handle, finding);
  }

  /** A handle that has to be freed. {@code kind} is a noun, such as "datatype". */
  public static synchronized void addHandle(Object handle, Supplier<String> kind) {
    String site = CallSite.here();
    HANDLES.put(
        handle,
        () -> "the " + kind.get() + " made by " + site + " was never freed; close or free it");
  }

  public static synchronized void remove(Object handle) {
    OPEN.remove(handle);
    HANDLES.remove(handle);
  }

  /** Lets the handles that are open now outlive Finalize. */
  public static synchronized void forgetHandles() {
    HANDLES.clear();
  }

  public static synchronized List<String> findings() {
    return Stream.concat(OPEN.values().stream(), HANDLES.values().stream())
        .map(Supplier::get)
        .toList();
  }
}
