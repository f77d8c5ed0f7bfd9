package dev.huddlempi.tests.traffic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The messages of one communicator, in one order that every rank works out from the seed. */
final class Script {
  static final int TAGS = 4;
  static final int LARGEST_BYTES = 1_300_000;
  private static final int EAGER_BYTES = 128 * 1024;
  private static final byte[] NOISE = new byte[2 * LARGEST_BYTES];

  static {
    new SplittableRandom(0).nextBytes(NOISE);
  }

  enum Mode {
    STANDARD,
    SYNCHRONOUS,
    BUFFERED,
    READY
  }

  enum Form {
    BLOCKING,
    NONBLOCKING,
    PERSISTENT,
    /** Persistent and awaited at once, so that the next letter can start the same request. */
    TO_BE_RESTARTED
  }

  record Letter(int number, int from, int to, int tag, int bytes, Mode mode, Form form) {
    /** Whether the sender may go no further until a receive for this letter is posted. */
    boolean holdsUpSender() {
      return form == Form.BLOCKING || form == Form.TO_BE_RESTARTED;
    }

    void writeTo(byte[] buffer) {
      System.arraycopy(NOISE, offset(), buffer, 0, bytes);
    }

    boolean isIn(byte[] buffer) {
      return Arrays.equals(NOISE, offset(), offset() + bytes, buffer, 0, bytes);
    }

    private int offset() {
      return number % LARGEST_BYTES;
    }
  }

  private Script() {}

  static List<Letter> write(long seed, int ranks, int length) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Letter> letters = new ArrayList<>();
    while (letters.size() < length) {
      int from = random.nextInt(ranks);
      int to = random.nextInt(ranks);
      int tag = random.nextInt(TAGS);
      int bytes = size(random);
      Mode mode = Mode.values()[random.nextInt(Mode.values().length)];
      // Long stretches without a blocking send let receives come far out of order.
      Form form =
          letters.size() / 200 % 2 == 0
              ? Form.values()[random.nextInt(Form.values().length)]
              : Form.NONBLOCKING;
      letters.add(new Letter(letters.size(), from, to, tag, bytes, mode, form));
      if (form == Form.TO_BE_RESTARTED) {
        letters.add(new Letter(letters.size(), from, to, tag, bytes, mode, Form.PERSISTENT));
      }
    }
    return letters;
  }

  private static int size(SplittableRandom random) {
    return switch (random.nextInt(40)) {
      case 0, 1, 2 -> 0;
      case 3, 4, 5, 6 -> (1 << random.nextInt(3, 17)) + random.nextInt(-1, 2);
      case 7 -> EAGER_BYTES + random.nextInt(-1, 2);
      case 8 -> random.nextInt(random.nextBoolean() ? LARGEST_BYTES : 2 * EAGER_BYTES);
      default -> random.nextInt(1 << random.nextInt(1, 15));
    };
  }
}
