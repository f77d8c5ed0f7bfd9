package dev.huddlempi.tests.sweep;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Collectives;
import java.util.List;
import java.util.stream.Stream;

/** What each collective that only moves data should do. */
final class MovementCases {
  private final Bench bench;
  private final int rank;
  private final Cut equal;
  private final Cut uneven;

  MovementCases(Bench bench) {
    this.bench = bench;
    rank = bench.rank;
    equal = Cut.inOrder(bench.size, block -> bench.count);
    uneven = Cut.scrambled(bench.size, bench::unevenCount);
  }

  void checkBroadcast(int root) {
    Slot data = bench.slot(bench.count).expecting(0, bench.data(root, 0, bench.count));
    if (rank == root) {
      data.holding(0, bench.data(root, 0, bench.count));
    }
    bench.check("bcast from " + root, on -> on.bcast(data.buf, root), data);
  }

  void checkRooted(int root) {
    checkBroadcast(root);
    for (boolean inPlace : new boolean[] {false, true}) {
      for (Cut cut : List.of(equal, uneven)) {
        gather(cut, root, inPlace);
        scatter(cut, root, inPlace);
      }
    }
  }

  void checkRootless() {
    bench.check("barrier", Collectives::barrier);
    // In place, two ranks must exchange blocks of one size.
    Cut symmetric = Cut.scrambled(bench.size, peer -> bench.unevenCount(rank + peer));
    for (boolean inPlace : new boolean[] {false, true}) {
      allgather(equal, inPlace);
      allgather(uneven, inPlace);
      alltoall(equal, equal, inPlace);
      alltoallw(inPlace);
    }
    alltoall(symmetric, symmetric, true);
    alltoall(
        Cut.scrambled(bench.size, peer -> bench.unevenCount(2 * rank + peer)),
        Cut.inOrder(bench.size, peer -> bench.unevenCount(2 * peer + rank)),
        false);
    allgatherWithoutCounts();
  }

  private Slot.Content block(int owner, Cut cut) {
    return bench.data(owner, 0, cut.counts()[owner]);
  }

  private Slot ownBlock(Cut cut) {
    return bench.slot(cut.counts()[rank]).holding(0, block(rank, cut));
  }

  private Slot gathered(Cut cut, boolean receives, boolean inPlace) {
    Slot all = bench.slot(cut.total());
    for (int owner = 0; receives && owner < bench.size; owner++) {
      all.expecting(cut.offsets()[owner], block(owner, cut));
    }
    return inPlace ? all.holding(cut.offsets()[rank], block(rank, cut)) : all;
  }

  private void gather(Cut cut, int root, boolean inPlace) {
    Slot mine = ownBlock(cut);
    Slot all = gathered(cut, rank == root, inPlace);
    Buf own = inPlace && rank == root ? Buf.IN_PLACE : mine.buf;
    bench.check(
        name("gather", cut, inPlace) + " to " + root,
        on -> cut == equal ? on.gather(own, all.buf, root) : on.gatherv(own, cut.of(all), root),
        mine,
        all);
  }

  private void allgather(Cut cut, boolean inPlace) {
    Slot mine = ownBlock(cut);
    Slot all = gathered(cut, true, inPlace);
    Buf own = inPlace ? Buf.IN_PLACE : mine.buf;
    bench.check(
        name("allgather", cut, inPlace),
        on -> cut == equal ? on.allgather(own, all.buf) : on.allgatherv(own, cut.of(all)),
        mine,
        all);
  }

  private void allgatherWithoutCounts() {
    Cut cut = Cut.inOrder(bench.size, bench::unevenCount);
    Slot mine = ownBlock(cut);
    Slot all = gathered(cut, true, false);
    bench.check("allgatherv without counts", on -> on.allgatherv(mine.buf, all.buf), mine, all);
  }

  private void scatter(Cut cut, int root, boolean inPlace) {
    Slot all = bench.slot(cut.total());
    for (int peer = 0; rank == root && peer < bench.size; peer++) {
      all.holding(cut.offsets()[peer], bench.data(root, peer, cut.counts()[peer]));
    }
    Slot mine = bench.slot(cut.counts()[rank]);
    Buf own = inPlace && rank == root ? Buf.IN_PLACE : mine.buf;
    if (own != Buf.IN_PLACE) {
      mine.expecting(0, bench.data(root, rank, cut.counts()[rank]));
    }
    bench.check(
        name("scatter", cut, inPlace) + " from " + root,
        on -> cut == equal ? on.scatter(all.buf, own, root) : on.scatterv(cut.of(all), own, root),
        all,
        mine);
  }

  private void alltoall(Cut sent, Cut received, boolean inPlace) {
    Slot in = bench.slot(received.total());
    Slot out = inPlace ? in : bench.slot(sent.total());
    for (int peer = 0; peer < bench.size; peer++) {
      out.holding(sent.offsets()[peer], bench.data(rank, peer, sent.counts()[peer]));
      in.expecting(received.offsets()[peer], bench.data(peer, rank, received.counts()[peer]));
    }
    bench.check(
        name("alltoall", sent, inPlace),
        on ->
            sent == equal
                ? on.alltoall(inPlace ? Buf.IN_PLACE : out.buf, in.buf)
                : on.alltoallv(inPlace ? Blocks.IN_PLACE : sent.of(out), received.of(in)),
        out,
        in);
  }

  /** Each block is an array of its own. */
  private void alltoallw(boolean inPlace) {
    Slot[] in = new Slot[bench.size];
    Slot[] out = new Slot[bench.size];
    for (int peer = 0; peer < bench.size; peer++) {
      int items = bench.unevenCount(rank + peer);
      in[peer] = bench.slot(items).expecting(0, bench.data(peer, rank, items));
      out[peer] =
          (inPlace ? in[peer] : bench.slot(items)).holding(0, bench.data(rank, peer, items));
    }
    bench.check(
        name("alltoallw", equal, inPlace),
        on -> on.alltoallv(inPlace ? Blocks.IN_PLACE : blocks(out), blocks(in)),
        Stream.concat(Stream.of(out), Stream.of(in)).distinct().toArray(Slot[]::new));
  }

  private static Blocks blocks(Slot[] slots) {
    return Blocks.of(Stream.of(slots).map(slot -> slot.buf).toArray(Buf[]::new));
  }

  private String name(String call, Cut cut, boolean inPlace) {
    return call + (cut == equal ? "" : "v") + (inPlace ? " in place" : "");
  }
}
