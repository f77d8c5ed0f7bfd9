package dev.huddlempi.simulator.rank;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameReader;
import dev.huddlempi.transport.spi.FrameWriter;
import dev.huddlempi.transport.spi.Link;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A link that reports each frame that it has sent, so that the receiver does not count as idle. */
record MailingLink(Link link, Runnable afterFrame) implements Link, FrameWriter {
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
    if (taken != FULL) {
      afterFrame.run();
    }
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
  public FrameReader reader() {
    return link.reader();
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

  @Override
  public boolean isGone() {
    return link.isGone();
  }

  @Override
  public ByteBuffer mapSlab(int slab) throws IOException {
    return link.mapSlab(slab);
  }
}
