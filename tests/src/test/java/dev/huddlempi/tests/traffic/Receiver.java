package dev.huddlempi.tests.traffic;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Message;
import dev.huddlempi.Mpi;
import dev.huddlempi.Request;
import dev.huddlempi.Status;
import dev.huddlempi.tests.traffic.Script.Letter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Receives this rank's letters in a random order and in random ways. The model: taken in the order
 * they are posted, each receive gets the earliest letter left that fits it from the source that it
 * names, or, if it names none, from the source that it reports.
 */
final class Receiver {
  private final Comm comm;
  private final SplittableRandom random;
  private final List<Letter> unmatched = new ArrayList<>();
  private final List<Posted> posted = new ArrayList<>();
  private final byte[] roomForAny = new byte[Script.LARGEST_BYTES];

  private record Posted(Request request, Letter expected, byte[] room) {}

  Receiver(Comm comm, long seed) {
    this.comm = comm;
    random = new SplittableRandom(seed);
  }

  void play(List<Letter> script) {
    script.stream().filter(letter -> letter.to() == comm.rank()).forEach(unmatched::add);
    while (!unmatched.isEmpty()) {
      Letter target = unmatched.get(random.nextInt(safeToAwait()));
      int source = random.nextInt(3) == 0 ? Mpi.ANY_SOURCE : target.from();
      int tag = random.nextInt(3) == 0 ? Mpi.ANY_TAG : target.tag();
      if (random.nextInt(4) == 0) {
        probeAndReceive(source, tag);
      } else if (source == Mpi.ANY_SOURCE || random.nextInt(3) == 0) {
        Status status = comm.recv(Buf.of(roomForAny), source, tag);
        verify(take(status.source(), tag, source), status, roomForAny);
      } else {
        post(source, tag);
      }
      if (posted.size() > random.nextInt(64)) {
        completeOne();
      }
    }
    while (!posted.isEmpty()) {
      completeOne();
    }
  }

  /** Waiting for a letter behind one that holds up its sender could deadlock any MPI. */
  private int safeToAwait() {
    int letters = 1;
    while (letters < unmatched.size() && !unmatched.get(letters - 1).holdsUpSender()) {
      letters++;
    }
    return letters;
  }

  private void post(int source, int tag) {
    Letter expected = take(source, tag, source);
    byte[] room = new byte[expected.bytes() + random.nextInt(2)];
    Request request =
        random.nextBoolean()
            ? comm.irecv(Buf.of(room), source, tag)
            : comm.recvInit(Buf.of(room), source, tag).start();
    posted.add(new Posted(request, expected, room));
  }

  private void completeOne() {
    Request.Completion completion =
        Request.awaitAny(posted.stream().map(Posted::request).toArray(Request[]::new))
            .orElseThrow();
    Posted done = posted.remove(completion.index());
    verify(done.expected, completion.status(), done.room);
  }

  private void probeAndReceive(int source, int tag) {
    boolean polling = random.nextInt(4) == 0;
    Status seen;
    Function<Buf, Status> receive;
    if (random.nextBoolean()) {
      Message message = polling ? poll(() -> comm.improbe(source, tag)) : comm.mprobe(source, tag);
      seen = message.status();
      receive = message::recv;
    } else {
      seen = polling ? poll(() -> comm.iprobe(source, tag)) : comm.probe(source, tag);
      receive = room -> comm.recv(room, seen.source(), seen.tag());
    }
    Letter expected = take(seen.source(), tag, source);
    byte[] room = new byte[expected.bytes()];
    verify(expected, receive.apply(Buf.of(room)), room);
    verify(expected, seen, room);
  }

  private static <T> T poll(Supplier<Optional<T>> attempt) {
    Optional<T> found = attempt.get();
    while (found.isEmpty()) {
      Thread.yield();
      found = attempt.get();
    }
    return found.get();
  }

  private Letter take(int reportedSource, int tag, int namedSource) {
    int source = namedSource == Mpi.ANY_SOURCE ? reportedSource : namedSource;
    for (int i = 0; i < unmatched.size(); i++) {
      Letter letter = unmatched.get(i);
      if (letter.from() == source && (tag == Mpi.ANY_TAG || tag == letter.tag())) {
        return unmatched.remove(i);
      }
    }
    throw new AssertionError("No letter is left from rank " + source + " with tag " + tag);
  }

  private static void verify(Letter expected, Status status, byte[] room) {
    if (status.source() != expected.from()
        || status.tag() != expected.tag()
        || status.bytes() != expected.bytes()) {
      throw new AssertionError("Expected " + expected + ", but got " + status);
    }
    if (!expected.isIn(room)) {
      throw new AssertionError("Got other bytes than those of " + expected);
    }
  }
}
