package dev.huddlempi.transport;

/** Takes in the payload of one message, part by part. */
interface Sink {
  /** Returns whether the message is now whole. */
  boolean fill(long address, int bytes);
}
