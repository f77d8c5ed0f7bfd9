package dev.huddlempi.simulator.protocol;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameReader;
import dev.huddlempi.transport.spi.FrameWriter;
import dev.huddlempi.transport.spi.Link;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A link as a scheduler has it: it reports each frame that it sends, and may read through another
 * reader.
 *
 * @param host the node of the emulated cluster that the peer is on
 */
public record ScheduledLink(Link link, int host, FrameReader reader, Listener listener)
    implements Link, FrameWriter {
  /** Is told of each attempt to send a frame. */
  public interface Listener {
    void afterFrame(Frame frame, boolean sent);
  }

  /** A reader that keeps messages until they are due. */
  public interface DelayingReader extends FrameReader {
    boolean keepsMessages();
  }

  /** Declines, because such a frame has no id, by which the coordinator knows a message. */
  @Override
  public boolean sendWhole(
      long context,
      int source,
      int tag,
      long stamp,
      @Nullable Object base,
      long address,
      long bytes) {
    return false;
  }

  @Override
  public long send(Frame frame, Region data, long position, long length) {
    long taken = link.writer().send(frame, data, position, length);
    listener.afterFrame(frame, taken != FULL);
    return taken;
  }

  @Override
  public boolean hasUnread() {
    return link.writer().hasUnread();
  }

  @Override
  public FrameWriter writer() {
    return this;
  }

  @Override
  public int processId() {
    return link.processId();
  }

  @Override
  public String address() {
    return link.address();
  }

  @Override
  public void wakeProgressThread() {
    link.wakeProgressThread();
  }

  /** A peer that has ended is not gone while its messages are under way in virtual time. */
  @Override
  public boolean isGone() {
    return link.isGone()
        && !(reader instanceof DelayingReader delaying && delaying.keepsMessages());
  }

  @Override
  public ByteBuffer mapSlab(int slab) throws IOException {
    return link.mapSlab(slab);
  }
}
