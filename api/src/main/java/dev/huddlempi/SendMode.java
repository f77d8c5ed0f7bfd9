package dev.huddlempi;

/** When a send completes. A ready send is a standard one. */
enum SendMode {
  STANDARD,
  SYNCHRONOUS,
  BUFFERED
}
