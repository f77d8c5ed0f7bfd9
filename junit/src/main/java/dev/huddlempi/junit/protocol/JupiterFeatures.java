package dev.huddlempi.junit.protocol;

/** Which features the user's JUnit has. It may be older than the one this module is built with. */
public final class JupiterFeatures {
  public static final boolean AUTO_CLOSE = has("api/AutoClose");
  public static final boolean INSTANTIATION_SCOPES =
      has("api/extension/TestInstantiationAwareExtension");
  public static final boolean PARAMETERIZED_CLASSES = has("params/ParameterizedClass");

  /** Whether repetitions count their failures. That came in the release with this class. */
  public static final boolean FAILURE_THRESHOLDS = has("api/extension/AnnotatedElementContext");

  /** Whether a store closes any AutoCloseable. That came in the release with ClassTemplate. */
  public static final boolean STORES_CLOSE_ALL = has("api/ClassTemplate");

  private JupiterFeatures() {}

  private static boolean has(String type) {
    ClassLoader loader = JupiterFeatures.class.getClassLoader();
    return loader.getResource("org/junit/jupiter/" + type + ".class") != null;
  }
}
