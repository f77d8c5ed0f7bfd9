package dev.huddlempi.trace;

import java.io.Serializable;

/**
 * A call in the program's source.
 *
 * @param line 0 if the class has no line numbers
 * @param text that line, if the source was at hand
 */
public record Site(String call, String className, String file, int line, String text)
    implements Serializable {

  /** All but the text as one string, which a class file can hold as a constant. */
  public String key() {
    return call + '\0' + className + '\0' + file + '\0' + line;
  }

  public static Site ofKey(String key) {
    String[] parts = key.split("\0", -1);
    return new Site(parts[0], parts[1], parts[2], Integer.parseInt(parts[3]), "");
  }

  /** Such as "Heat.java:41". */
  public String place() {
    return file.isEmpty() || line == 0 ? className : file + ":" + line;
  }

  @Override
  public String toString() {
    return call + " at " + place();
  }
}
