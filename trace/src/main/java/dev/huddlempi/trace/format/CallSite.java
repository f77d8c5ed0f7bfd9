package dev.huddlempi.trace.format;

import java.io.Serializable;

/**
 * An MPI call in the program's source.
 *
 * @param line 0 if the class has no line numbers
 * @param text the source of that line, or empty if it was not found
 */
public record CallSite(String call, String className, String file, int line, String text)
    implements Serializable {

  /** All fields but the text as one string, which a class file can hold as a constant. */
  public String key() {
    return call + '\0' + className + '\0' + file + '\0' + line;
  }

  public static CallSite ofKey(String key) {
    String[] parts = key.split("\0", -1);
    return new CallSite(parts[0], parts[1], parts[2], Integer.parseInt(parts[3]), "");
  }

  /** Decodes the fields of a {@link EventKind#SITE} event. */
  public static CallSite ofEvent(long[] numbers, String[] texts) {
    return new CallSite(texts[0], texts[1], texts[2], (int) numbers[1], texts[3]);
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
