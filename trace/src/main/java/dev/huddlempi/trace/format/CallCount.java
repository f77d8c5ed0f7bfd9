package dev.huddlempi.trace.format;

/** How often a call was made, and how many bytes of the program's data it has moved. */
public record CallCount(long calls, long bytes) {
  public static final CallCount NONE = new CallCount(0, 0);

  public CallCount plus(CallCount other) {
    return new CallCount(calls + other.calls, bytes + other.bytes);
  }
}
