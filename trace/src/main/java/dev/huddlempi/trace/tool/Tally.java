package dev.huddlempi.trace.tool;

/** A count, and a sum of nanoseconds or bytes. */
final class Tally {
  long count;
  long sum;

  void add(long amount) {
    count++;
    sum += amount;
  }
}
