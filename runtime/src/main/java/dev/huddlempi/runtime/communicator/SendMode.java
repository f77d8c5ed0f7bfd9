package dev.huddlempi.runtime.communicator;

/** When a send completes. A ready send is a standard one. */
public enum SendMode {
  STANDARD,
  /** A standard send that stays buffered under {@code --check}. */
  STANDARD_UNCHECKED,
  SYNCHRONOUS,
  BUFFERED
}
