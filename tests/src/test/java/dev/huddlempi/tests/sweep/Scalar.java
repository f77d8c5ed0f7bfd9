package dev.huddlempi.tests.sweep;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;

/** A number as the model reads and writes it. */
record Scalar(Kind kind, int bytes) {
  enum Kind {
    SIGNED,
    UNSIGNED,
    FLOATING,
    LOGICAL
  }

  long getInteger(ByteBuffer data, int at) {
    long signed =
        switch (bytes) {
          case 1 -> data.get(at);
          case 2 -> data.getShort(at);
          case 4 -> data.getInt(at);
          default -> data.getLong(at);
        };
    return kind == Kind.UNSIGNED ? signed & -1L >>> (Long.SIZE - Byte.SIZE * bytes) : signed;
  }

  void putInteger(ByteBuffer data, int at, long value) {
    switch (bytes) {
      case 1 -> data.put(at, (byte) value);
      case 2 -> data.putShort(at, (short) value);
      case 4 -> data.putInt(at, (int) value);
      default -> data.putLong(at, value);
    }
  }

  double get(ByteBuffer data, int at) {
    if (kind != Kind.FLOATING) {
      return getInteger(data, at);
    }
    return bytes == Float.BYTES ? data.getFloat(at) : data.getDouble(at);
  }

  void put(ByteBuffer data, int at, double value) {
    if (kind != Kind.FLOATING) {
      putInteger(data, at, (long) value);
    } else if (bytes == Float.BYTES) {
      data.putFloat(at, (float) value);
    } else {
      data.putDouble(at, value);
    }
  }

  /** A sum or product of floats is the same if it is done on doubles and then rounded. */
  double round(double value) {
    return bytes == Float.BYTES ? (float) value : value;
  }

  /** Integers are often 0, and the others differ so much in size that their order matters. */
  void putRandom(ByteBuffer data, int at, SplittableRandom random) {
    switch (kind) {
      case FLOATING -> put(data, at, Math.scalb(random.nextDouble(-1, 1), random.nextInt(-8, 9)));
      case LOGICAL -> putInteger(data, at, random.nextInt(4) == 0 ? 0 : 1);
      default -> putInteger(data, at, random.nextInt(6) == 0 ? 0 : random.nextLong());
    }
  }
}
