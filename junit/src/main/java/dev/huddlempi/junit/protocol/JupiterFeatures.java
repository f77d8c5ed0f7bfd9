package dev.huddlempi.junit.protocol;

/** Which features the user's JUnit has. It may be older than the one this module is built with. */
public final class JupiterFeatures {
  public static final boolean AUTO_CLOSE = has("api/AutoClose");
  public static final boolean INSTANTIATION_SCOPES =
      has("api/extension/TestInstantiationAwareExtension");
  public static final boolean PARAMETERIZED_CLASSES = has("params/ParameterizedClass");

  /** Whether a store closes any AutoCloseable, as it does since class templates came. */
  public static final boolean STORES_CLOSE_ALL = has("api/ClassTemplate");

  private JupiterFeatures() {}

  private static boolean has(String type) {
    return JupiterFeatures.class
            .getClassLoader()
            .getResource("org/junit/jupiter/" + type + ".class")
        != null;
  }
}
