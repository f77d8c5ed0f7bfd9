package dev.huddlempi.junit;

/** What the user's JUnit has, which may be older than the one that this module is built with. */
final class Features {
  static final boolean AUTO_CLOSE = has("api/AutoClose");
  static final boolean INSTANTIATION_SCOPES = has("api/extension/TestInstantiationAwareExtension");
  static final boolean PARAMETERIZED_CLASSES = has("params/ParameterizedClass");

  /** The release that brought class templates also began to close what is merely AutoCloseable. */
  static final boolean STORES_CLOSE_ALL = has("api/ClassTemplate");

  private Features() {}

  private static boolean has(String type) {
    return Features.class.getClassLoader().getResource("org/junit/jupiter/" + type + ".class")
        != null;
  }
}
