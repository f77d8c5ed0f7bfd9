package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import dev.huddlempi.transport.spi.Doorbell;
import dev.huddlempi.transport.unsafe.NativeMemory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Mode;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.Signal;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** No frame may go unnoticed. Any outcome that is not listed fails. */
public final class DoorbellRaces {
  private static final int RING_BYTES = 4096 + 768;
  private static final JobSegment SEGMENT = segment();
  private static final ChunkPool CHUNK_POOL = new ChunkPool(SEGMENT, 0);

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

  /** A ring of its own from rank 0 to a rank with the given doorbell words. */
  private static final class Ring {
    final RingWriter writer;
    final RingReader reader;

    Ring(DoorbellWords words, DoorbellRinger ringer) {
      RingPair rings = new RingPair(ByteBuffer.allocateDirect(RING_BYTES), 0, 0, RING_BYTES);
      writer = new RingWriter(rings, CHUNK_POOL, ringer);
      reader = new RingReader(rings, 0, ringer, null);
      // The first frame of a link takes a slower path, which has fences of its own.
      words.addSender(0);
      send();
      reader.consume();
    }

    void send() {
      writer.sendWhole(0, 0, 0, 0, null, 0, 0);
    }
  }

  /** Doorbell words of their own, for which nobody listens. */
  private static final class Rank {
    final ByteBuffer memory = ByteBuffer.allocateDirect(64);
    final DoorbellWords words = new DoorbellWords(NativeMemory.addressOf(memory), SEGMENT, 0);
    final Ring ring = new Ring(words, new DoorbellRinger(words, 0));
  }

  /** A receiver that arms its doorbell and then looks either finds the frame or is rung. */
  @JCStressTest
  @Outcome(
      id = {"true, false", "false, true", "true, true"},
      expect = Expect.ACCEPTABLE)
  @Outcome(id = "false, false", expect = Expect.FORBIDDEN, desc = "The wake-up is lost")
  @State
  public static class Arming {
    private final Rank rank = new Rank();

    @Actor
    public void receiver(ZZ_Result seen) {
      rank.words.arm(DoorbellWords.CALLER);
      seen.r1 = rank.ring.reader.hasInput();
    }

    @Actor
    public void sender() {
      rank.ring.send();
    }

    @Arbiter
    public void rung(ZZ_Result seen) {
      seen.r2 = rank.words.armed() == 0;
    }
  }

  /** A receiver that stops polling a sender either finds the frame or gets the sender back. */
  @JCStressTest
  @Outcome(
      id = {"true, false", "false, true", "true, true"},
      expect = Expect.ACCEPTABLE)
  @Outcome(id = "false, false", expect = Expect.FORBIDDEN, desc = "The frame is never read")
  @State
  public static class Removal {
    private final Rank rank = new Rank();

    @Actor
    public void receiver(ZZ_Result seen) {
      rank.words.remove(0);
      seen.r1 = rank.ring.reader.hasInput();
    }

    @Actor
    public void sender() {
      rank.ring.send();
    }

    @Arbiter
    public void active(ZZ_Result seen) {
      seen.r2 = rank.words.hasSender(0);
    }
  }

  /** The same on a real socket, with no time limit. Runs take turns on it. */
  @JCStressTest(Mode.Termination)
  @Outcome(id = "TERMINATED", expect = Expect.ACCEPTABLE)
  @State
  public static class Blocking {
    private static final DoorbellWords WORDS = DoorbellWords.of(SEGMENT, 0);
    private static final DoorbellRinger RINGER = new DoorbellRinger(WORDS, 0);
    private static final Doorbell DOORBELL = listeningDoorbell();

    private final Ring ring = new Ring(WORDS, RINGER);

    private static Doorbell listeningDoorbell() {
      Doorbell doorbell = new SocketDoorbell(WORDS, DoorbellWords.CALLER);
      doorbell.listen();
      if (!Files.exists(WORDS.socket(DoorbellWords.CALLER))) {
        throw new IllegalStateException("without a socket the doorbell polls: that proves nothing");
      }
      return doorbell;
    }

    @Actor
    public void receiver() {
      for (DOORBELL.arm(false); !ring.reader.hasInput(); DOORBELL.arm(false)) {
        DOORBELL.await(Doorbell.FOREVER);
      }
      DOORBELL.disarm();
    }

    @Signal
    public void sender() {
      ring.send();
    }
  }
}
