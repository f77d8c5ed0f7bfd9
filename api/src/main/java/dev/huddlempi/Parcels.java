package dev.huddlempi;

import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The encoded objects of one call. A rank that cannot encode its object still takes part, with a
 * parcel that says so, and throws afterwards: no other rank is left waiting.
 */
final class Parcels implements ReceiveBlocks {
  private static final byte VALUE = 0;
  private static final byte FAILURE = 1;

  private final Communicator communicator;
  private final Codec codec;
  private final Map<Integer, byte[]> received = new TreeMap<>();
  private @Nullable RuntimeException failure;

  Parcels(Communicator communicator, Codec codec) {
    this.communicator = communicator;
    this.codec = codec;
  }

  /** Encodes what the supplier gives. */
  Buf wrap(Supplier<? extends @Nullable Object> value) {
    ParcelStream bytes = new ParcelStream();
    bytes.write(VALUE);
    try {
      encode(value.get(), bytes);
    } catch (RuntimeException problem) {
      failure = failure == null ? problem : failure;
      String cause = problem instanceof MpiException ? problem.getMessage() : problem.toString();
      byte[] text = String.valueOf(cause).getBytes(StandardCharsets.UTF_8);
      bytes = new ParcelStream();
      bytes.write(FAILURE);
      bytes.write(text, 0, text.length);
    }
    return bytes.contents();
  }

  private void encode(@Nullable Object value, ParcelStream bytes) {
    try {
      codec.encode(value, bytes);
    } catch (IOException | RuntimeException | StackOverflowError problem) {
      if (bytes.isTooLong()) {
        throw communicator.error(
            ErrorClass.COUNT,
            "cannot send "
                + describe(value)
                + ", which encodes to more than the limit of 2 GiB for one object."
                + " Send it in parts, or as a Buf, which has no limit.");
      }
      if (problem instanceof RuntimeException ofTheCodec) {
        throw ofTheCodec;
      }
      throw communicator.report(
          new MpiException(
              ErrorClass.TYPE, "cannot encode " + describe(value) + ": " + problem, problem));
    }
  }

  private static String describe(@Nullable Object value) {
    return value == null ? "null" : "a " + value.getClass().getTypeName();
  }

  void throwIfFailed() {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public Region room(int block, long bytes) {
    byte[] room = new byte[(int) Math.min(bytes, ParcelStream.MOST_BYTES)];
    received.put(block, room);
    return Regions.of(room);
  }

  /** Decodes what came from the lowest ranks, up to a number of them. */
  <T extends @Nullable Object> List<T> open(int most) {
    throwIfFailed();
    List<T> values = new ArrayList<>();
    for (Iterator<byte[]> parcels = received.values().iterator();
        parcels.hasNext() && values.size() < most; ) {
      values.add(decode(parcels.next()));
    }
    return values;
  }

  <T extends @Nullable Object> List<T> open() {
    return open(Integer.MAX_VALUE);
  }

  // The caller names the type that it expects, as with any deserialization.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  private <T extends @Nullable Object> T decode(byte[] parcel) {
    if (parcel.length == 0 || parcel[0] != VALUE) {
      String cause =
          parcel.length == 0
              ? "it sent plain data"
              : new String(parcel, 1, parcel.length - 1, StandardCharsets.UTF_8);
      throw communicator.error(
          ErrorClass.OTHER, "got no object, because its sender failed: " + cause);
    }
    try {
      return (T) codec.decode(new ByteArrayInputStream(parcel, 1, parcel.length - 1));
    } catch (IOException problem) {
      throw communicator.report(
          new MpiException(
              ErrorClass.TYPE, "cannot decode the object that it received: " + problem, problem));
    }
  }
}
