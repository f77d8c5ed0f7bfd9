package dev.huddlempi.simulator.protocol;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Something that a rank tells its coordinator. Ranks are those of the job. A rank numbers its
 * receives and choices together, from 1, and a message is known by its two ranks and its id.
 */
@SuppressWarnings("ArrayRecordComponent") // Events are never compared.
public record Event(Type type, int rank, long[] words, byte[] bytes) {
  /** What has happened. Each constant lists the event's words. */
  public enum Type {
    /** A choice begins: number, {@link ChoiceKind}, context, peer, tag, low, high; and its site. */
    OPENED,
    /** All options of the rank: for each choice that has any, its number, their count, and them. */
    OFFERED,
    /** The program sends a message: destination, context, tag, id. */
    SENT,
    /** A receive or a matched probe takes a message: number, source, id. */
    MATCHED,
    /** The program learns of a message: number of the receive or probe, source, id. */
    OBSERVED,
    /**
     * A request completes that a choice had lacked: the choice's number, and the receive's or 0.
     */
    COMPLETED,
    /** The program releases a lock: context, target, whether it was exclusive. */
    UNLOCKED,
    /** The program enters a collective: context, the group's first rank, the group's size. */
    ENTERED,
    /** The program leaves a collective that waits for all ranks: context, the first rank. */
    SYNCHRONISED,
    /** The program writes bytes to standard output. */
    PRINTED,
    /** The program has read bytes from the launcher's standard input. */
    READ,
    /** The program has ended, and this JVM can run it again. */
    FINISHED,
    /**
     * In a simulation, a message leaves: time, destination, id, bytes, whether it awaits a match.
     */
    DEPARTED,
    /** In a simulation, a receive matches a message that awaits that: time, sender, id. */
    ACCEPTED,
    /**
     * In a simulation, the receiver's clock has reached that message's arrival: time, sender, id.
     */
    ARRIVED,
    /** In a simulation, the rank waits for all that arrives up to a time: that time. */
    AWAITS_TIME,
    /** The program does what the scheduler cannot control, and the bytes say what. */
    REFUSED
  }

  public int intAt(int index) {
    return (int) words[index];
  }

  long[] encode() {
    int byteWords = (bytes.length + Long.BYTES - 1) / Long.BYTES;
    long[] all = new long[4 + words.length + byteWords];
    all[0] = type.ordinal();
    all[1] = rank;
    all[2] = words.length;
    all[3] = bytes.length;
    System.arraycopy(words, 0, all, 4, words.length);
    ByteBuffer.wrap(Arrays.copyOf(bytes, byteWords * Long.BYTES))
        .asLongBuffer()
        .get(all, 4 + words.length, byteWords);
    return all;
  }

  static Event decode(long[] all) {
    int wordsEnd = 4 + (int) all[2];
    ByteBuffer bytes = ByteBuffer.allocate((all.length - wordsEnd) * Long.BYTES);
    bytes.asLongBuffer().put(all, wordsEnd, all.length - wordsEnd);
    return new Event(
        Type.values()[(int) all[0]],
        (int) all[1],
        Arrays.copyOfRange(all, 4, wordsEnd),
        Arrays.copyOf(bytes.array(), (int) all[3]));
  }
}
