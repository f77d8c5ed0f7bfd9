package mpi;

import dev.huddlempi.ErrorClass;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The attribute keys that a program has made for one kind of handle. */
final class Keyvals {
  static final Keyvals OF_COMMUNICATORS = new Keyvals();
  static final Keyvals OF_DATATYPES = new Keyvals();
  static final Keyvals OF_WINDOWS = new Keyvals();

  /**
   * The next key to hand out. It starts above the predefined keys, and all kinds of handle share
   * it, so that a key of the wrong kind is detected.
   */
  private static final AtomicInteger NEXT = new AtomicInteger(16);

  private final Set<Integer> live = ConcurrentHashMap.newKeySet();

  private Keyvals() {}

  int create() {
    int keyval = NEXT.getAndIncrement();
    live.add(keyval);
    return keyval;
  }

  void free(int keyval) {
    check(keyval);
    live.remove(keyval);
  }

  void check(int keyval) {
    if (!live.contains(keyval)) {
      throw Errors.of(
          ErrorClass.KEYVAL,
          "was given key "
              + keyval
              + ", which is predefined, freed, or not from this class's createKeyval.");
    }
  }
}
