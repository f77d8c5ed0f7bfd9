package dev.huddlempi;

/** When a send completes. A ready send is a standard one. */
enum SendMode {
  STANDARD,
  /** A standard send that stays buffered under {@code --check}. */
  EAGER,
  SYNCHRONOUS,
  BUFFERED
}
