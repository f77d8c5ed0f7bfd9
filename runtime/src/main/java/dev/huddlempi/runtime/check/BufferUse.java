package dev.huddlempi.runtime.check;

import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Region.Footprint;
import dev.huddlempi.transport.memory.Regions;
import java.util.zip.CRC32C;

/** Under {@code --check}, memory that the program must leave alone until a call is complete. */
public final class BufferUse {
  private static final int CHECKSUM_STEP_BYTES = 64 * 1024;

  final String site;
  final Footprint footprint;
  final boolean writes;
  private final Region data;
  private long checksum;

  /** Whether Huddle itself may be writing to the memory, so that a change proves nothing. */
  private boolean changing;

  /** Whether the program has changed the memory before Huddle's own writes hid that. */
  private boolean changed;

  private boolean ended;

  /** Where incoming data waits until the program completes the call. */
  private Region staged = Regions.EMPTY;

  public BufferUse(String site, Region data, boolean writes) {
    this.site = site;
    this.data = data;
    this.writes = writes;
    footprint = data.footprint();
    checksum = checksum(data);
  }

  public String site() {
    return site;
  }

  public boolean hasBytes() {
    return data.bytes() > 0;
  }

  /**
   * Room for incoming data, which reaches the buffer only at the end. A program that reads the
   * buffer too early then finds the old data, every time.
   */
  public synchronized Region stage(long bytes) {
    staged = Regions.allocate(Math.min(bytes, data.bytes()));
    return staged;
  }

  /** Huddle is about to write to the buffer itself. A change so far is reported at the end. */
  synchronized void beginWrites() {
    changing = writes;
    changed = writes && checksum(data) != checksum;
  }

  synchronized void endWrites() {
    if (changing) {
      checksum = checksum(data);
      changing = false;
    }
  }

  /** Reports a change that the program has made to the buffer, in the call that ends this use. */
  synchronized void checkUnchanged() {
    if (!ended && (changed || (!changing && checksum(data) != checksum))) {
      Checking.fail(
          "%sthe buffer of %s was changed before %s completed that call. Change it only afterwards."
              .formatted(JobFailure.rankPrefix(), site, CallSite.here()));
    }
  }

  /** Delivers the staged data. A window's request and its epoch may both call this. */
  synchronized void end() {
    if (!ended) {
      ended = true;
      Region.copy(staged, 0, data, 0, staged.bytes());
    }
  }

  private static long checksum(Region data) {
    CRC32C checksum = new CRC32C();
    byte[] step = new byte[(int) Math.min(data.bytes(), CHECKSUM_STEP_BYTES)];
    for (long done = 0; done < data.bytes(); done += step.length) {
      int length = (int) Math.min(data.bytes() - done, step.length);
      Region.copy(data, done, Regions.of(step), 0, length);
      checksum.update(step, 0, length);
    }
    return checksum.getValue();
  }
}
