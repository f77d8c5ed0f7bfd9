package dev.huddlempi.launcher.platform;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The character sets in which this JVM exchanges text with the system. */
public final class Encodings {
  /** The character set of command lines. */
  public static final Charset NATIVE =
      named(System.getProperty("native.encoding"), Charset.defaultCharset());

  public static final String STDOUT = "stdout";
  public static final String STDERR = "stderr";

  /** Before this release, the properties of the standard streams start with "sun.". */
  private static final int STANDARD_PROPERTIES_VERSION = 19;

  private Encodings() {}

  /** The character set of {@link #STDOUT} or {@link #STDERR}. */
  public static Charset of(String stream) {
    return named(propertyOf(stream), Charset.defaultCharset());
  }

  /**
   * The options that make a JVM, whose output this one passes on, encode as this one does. A
   * Windows console has another code page than the one that a JVM uses for a pipe.
   */
  public static List<String> optionsForChild() {
    List<String> options = new ArrayList<>();
    for (String stream : List.of(STDOUT, STDERR)) {
      String name = propertyOf(stream);
      if (name != null && !of(stream).equals(NATIVE)) {
        options.add("-D" + stream + ".encoding=" + name);
        options.add("-Dsun." + stream + ".encoding=" + name);
      }
    }
    return options;
  }

  private static @Nullable String propertyOf(String stream) {
    String prefix = Runtime.version().feature() < STANDARD_PROPERTIES_VERSION ? "sun." : "";
    return System.getProperty(prefix + stream + ".encoding");
  }

  private static Charset named(@Nullable String name, Charset otherwise) {
    try {
      return name == null ? otherwise : Charset.forName(name);
    } catch (IllegalArgumentException unknown) {
      return otherwise;
    }
  }
}
