package dev.huddlempi.internal;

/** Makes the API's side of this package's interfaces, whose classes are not public. */
final class Bridges {
  private Bridges() {}

  static <T> T load(String className, Class<T> type) {
    try {
      var constructor = Class.forName(className).asSubclass(type).getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (ReflectiveOperationException broken) {
      throw new LinkageError("Huddle's api jar is incomplete", broken);
    }
  }
}
