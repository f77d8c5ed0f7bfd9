package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.link.BoardEntry;
import dev.huddlempi.transport.link.Doorbell;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Mode;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.Signal;
import org.openjdk.jcstress.annotations.State;

/** A sleeper that never wakes fails. Runs take turns on one segment and one socket. */
public final class DoorbellRaces {
  private static final long TICK_MILLIS = 2;
  private static final long FOREVER_MILLIS = 3_600_000;

  private static final JobSegment SEGMENT = segment();
  private static final Bell SENDERS_BELL = new Bell(SEGMENT, 0);
  private static final Doorbell DOORBELL = listeningDoorbell();

  private DoorbellRaces() {}

  /** The path is relative, to fit a socket's address, and lies in the build directory. */
  private static JobSegment segment() {
    try {
      Path directory = Files.createTempDirectory(Path.of("."), "job-");
      Files.createFile(directory.resolve(JobSegment.FILE_NAME));
      return JobSegment.format(directory, new SegmentDescriptor(1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Doorbell listeningDoorbell() {
    Bell bell = new Bell(SEGMENT, 0);
    Doorbell doorbell = new SocketDoorbell(SEGMENT, 0);
    doorbell.expectUrging();
    doorbell.await(TICK_MILLIS);

    if (!Files.exists(bell.socket().getPath())) {
      throw new IllegalStateException("without a socket the doorbell polls, which proves nothing");
    }
    return doorbell;
  }

  /** News that is published as a frame is: by a release store, with no fence before the bell. */
  private static final class News {
    private final BoardEntry entry = new BoardEntry(ByteBuffer.allocateDirect(128), 0, 64, 0);

    void send() {
      entry.post(1, 0, 0);
      SENDERS_BELL.ringIf(Bell.ARMED);
    }

    boolean hasCome() {
      return entry.hasPosted(1);
    }
  }

  /** News that crosses the arming is found one tick later; any later news rings. */
  @JCStressTest(Mode.Termination)
  @Outcome(id = "TERMINATED", expect = Expect.ACCEPTABLE)
  @State
  public static class LooksAgainAfterATick {
    private final News news = new News();

    @Actor
    public void sleeper() {
      while (!news.hasCome()) {
        DOORBELL.arm(false);
        if (!DOORBELL.await(TICK_MILLIS) && !news.hasCome()) {
          DOORBELL.await(FOREVER_MILLIS);
        }
      }
      DOORBELL.disarm();
    }

    @Signal
    public void sender() {
      news.send();
    }
  }

  /** A bell that was armed beforehand needs no tick. */
  @JCStressTest(Mode.Termination)
  @Outcome(id = "TERMINATED", expect = Expect.ACCEPTABLE)
  @State
  public static class RingsOnceArmed {
    private final News news = new News();

    public RingsOnceArmed() {
      DOORBELL.arm(false);
    }

    @Actor
    public void sleeper() {
      while (!news.hasCome()) {
        DOORBELL.await(FOREVER_MILLIS);
      }
    }

    @Signal
    public void sender() {
      news.send();
    }
  }
}
