package dev.huddlempi.collectives.message;

import static dev.huddlempi.collectives.message.KnomialBroadcast.SHORT_RADIX;

import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import org.jspecify.annotations.Nullable;

/**
 * The start of a blocking broadcast whose size only the root knows: one pass down a k-nomial tree.
 * That pass carries short data itself. For longer data it carries a header with the size, and the
 * caller follows it with an ordinary broadcast of {@link #remaining}.
 */
public final class UnknownSizeBroadcast {
  private static final int SHORT_BYTES = 1024;

  /** A header is longer than any short data, which is how a receiver tells the two apart. */
  private static final int HEADER_LONGS = SHORT_BYTES / Long.BYTES + 1;

  private final Region data;
  private final int root;
  private Region message = Regions.EMPTY;
  private long @Nullable [] header;

  /** At ranks other than the root, {@code data} may be larger than what the root sends. */
  public UnknownSizeBroadcast(Region data, int root) {
    this.data = data;
    this.root = root;
  }

  public long signature() {
    return Signature.of(
        Kind.BCAST_AT_MOST, root, 0, data.bytes() <= SHORT_BYTES ? data.bytes() : 0);
  }

  public void run(Steps steps) {
    if (steps.self() != root) {
      steps.receive(this::prepareMessage, KnomialBroadcast.parent(steps, root, SHORT_RADIX));
      steps.awaitReceives();
    } else {
      prepareMessage(data.bytes());
      if (header != null) {
        header[0] = data.bytes();
      }
    }
    KnomialBroadcast.sendToChildren(steps, message, root, SHORT_RADIX);
  }

  private Region prepareMessage(long bytes) {
    if (bytes <= SHORT_BYTES) {
      message = data.slice(0, Math.min(bytes, data.bytes()));
    } else {
      header = new long[HEADER_LONGS];
      message = Regions.of(header);
    }
    return message;
  }

  /**
   * The buffer for the ordinary broadcast, or null if the data was short and has arrived. That
   * broadcast also reports the error if the buffer is too small.
   */
  public @Nullable Region remaining() {
    return header == null ? null : data.slice(0, Math.min(header[0], data.bytes()));
  }
}
