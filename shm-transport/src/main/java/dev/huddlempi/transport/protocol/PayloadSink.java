package dev.huddlempi.transport.protocol;

/** Takes in the payload of one message, part by part. */
interface PayloadSink {
  /** Returns whether the message is now whole. */
  boolean fill(long address, int bytes);
}
