package dev.huddlempi.runtime.communicator;

import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The encoded objects of one call. A rank that cannot encode its object still takes part: it sends
 * the reason in its place, and throws afterwards, so that no other rank is left waiting.
 */
public final class EncodedObjects implements ReceiveBlocks {
  private static final byte VALUE = 0;
  private static final byte FAILURE = 1;

  private final CommunicatorState communicator;
  private final Encoder encoder;
  private final Decoder decoder;
  private final Map<Integer, byte[]> received = new TreeMap<>();
  private @Nullable RuntimeException failure;

  /** One half of the API's Codec. */
  public interface Encoder {
    void encode(@Nullable Object value, OutputStream out) throws IOException;
  }

  /** The other half. */
  public interface Decoder {
    @Nullable Object decode(InputStream in) throws IOException;
  }

  public EncodedObjects(CommunicatorState communicator, Encoder encoder, Decoder decoder) {
    this.communicator = communicator;
    this.encoder = encoder;
    this.decoder = decoder;
  }

  /** Encodes what the supplier gives. */
  public Region encode(Supplier<? extends @Nullable Object> value) {
    EncodingBuffer bytes = new EncodingBuffer();
    bytes.write(VALUE);
    try {
      write(value.get(), bytes);
    } catch (RuntimeException problem) {
      failure = failure == null ? problem : failure;
      String cause =
          ErrorKind.factory().errorClassOf(problem) != null
              ? problem.getMessage()
              : problem.toString();
      byte[] text = String.valueOf(cause).getBytes(StandardCharsets.UTF_8);
      bytes = new EncodingBuffer();
      bytes.write(FAILURE);
      bytes.write(text, 0, text.length);
    }
    return bytes.contents();
  }

  private void write(@Nullable Object value, EncodingBuffer bytes) {
    try {
      encoder.encode(value, bytes);
    } catch (IOException | RuntimeException | StackOverflowError problem) {
      if (bytes.isTooLong()) {
        throw communicator.error(
            ErrorKind.COUNT,
            "cannot send "
                + describe(value)
                + ", which encodes to more than the limit of 2 GiB for one object."
                + " Send it in parts, or as a Buf, which has no limit.");
      }
      if (problem instanceof RuntimeException ofTheCodec) {
        throw ofTheCodec;
      }
      throw communicator.report(
          ErrorKind.TYPE.error("cannot encode " + describe(value) + ": " + problem, problem));
    }
  }

  private static String describe(@Nullable Object value) {
    return value == null ? "null" : "a " + value.getClass().getTypeName();
  }

  public void throwIfFailed() {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public Region room(int block, long bytes) {
    byte[] room = new byte[(int) Math.min(bytes, Primitive.LONGEST_ARRAY)];
    received.put(block, room);
    return Regions.of(room);
  }

  /** Decodes what came from the lowest ranks, up to a number of them. */
  public <T extends @Nullable Object> List<T> decodeAll(int most) {
    throwIfFailed();
    List<T> values = new ArrayList<>();
    for (Iterator<byte[]> each = received.values().iterator();
        each.hasNext() && values.size() < most; ) {
      values.add(decode(each.next()));
    }
    return values;
  }

  public <T extends @Nullable Object> List<T> decodeAll() {
    return decodeAll(Integer.MAX_VALUE);
  }

  // The caller names the type that it expects, as with any deserialization.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  public <T extends @Nullable Object> T decode(byte[] encoded) {
    if (encoded.length == 0 || encoded[0] != VALUE) {
      String cause =
          encoded.length == 0
              ? "it sent plain data"
              : new String(encoded, 1, encoded.length - 1, StandardCharsets.UTF_8);
      throw communicator.error(
          ErrorKind.OTHER, "got no object, because its sender failed: " + cause);
    }
    try {
      return (T) decoder.decode(new ByteArrayInputStream(encoded, 1, encoded.length - 1));
    } catch (IOException problem) {
      throw communicator.report(
          ErrorKind.TYPE.error("cannot decode the object that it received: " + problem, problem));
    }
  }
}
