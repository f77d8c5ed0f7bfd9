package dev.huddlempi.tests.sweep;

import dev.huddlempi.Buf;
import dev.huddlempi.Collectives;
import dev.huddlempi.Op;

/** What each reduction should do: give the bits of the fold from the left, in rank order. */
final class ReductionCases {
  private final Bench bench;
  private final Op op;
  private final int rank;
  private final int last;

  private interface Call {
    Object make(Collectives<?> on, Buf in, Buf out);
  }

  ReductionCases(Bench bench, Op op) {
    this.bench = bench;
    this.op = op;
    rank = bench.rank;
    last = bench.size - 1;
  }

  void checkRooted(int root) {
    check(
        "reduce to " + root,
        rank == root ? last : -1,
        rank == root,
        (on, in, out) -> on.reduce(in, out, op, root));
  }

  void checkRootless() {
    check("allreduce", last, true, (on, in, out) -> on.allreduce(in, out, op));
    check("scan", rank, true, (on, in, out) -> on.scan(in, out, op));
    check("exscan", rank - 1, true, (on, in, out) -> on.exscan(in, out, op));
  }

  void checkScattering() {
    scatter(
        "reduceScatterBlock",
        Cut.inOrder(bench.size, block -> bench.count),
        (on, in, out) -> on.reduceScatterBlock(in, out, op));
    Cut uneven = Cut.inOrder(bench.size, bench::unevenCount);
    scatter(
        "reduceScatter", uneven, (on, in, out) -> on.reduceScatter(in, out, uneven.counts(), op));
  }

  /** This rank's result is over the ranks from 0 to {@code upTo}. */
  private void check(String name, int upTo, boolean mayBeInPlace, Call call) {
    for (boolean inPlace : new boolean[] {false, true}) {
      Slot in = bench.slot(bench.count).holding(0, bench.data(rank, 0, bench.count));
      Slot out = inPlace && mayBeInPlace ? in : bench.slot(bench.count);
      if (upTo >= 0) {
        out.expecting(0, bench.fold(op, upTo, 0, bench.count));
      }
      run(name, call, in, out);
    }
  }

  private void scatter(String name, Cut cut, Call call) {
    for (boolean inPlace : new boolean[] {false, true}) {
      Slot in = bench.slot(cut.total());
      for (int block = 0; block <= last; block++) {
        in.holding(cut.offsets()[block], bench.data(rank, block, cut.counts()[block]));
      }
      Slot out = inPlace ? in : bench.slot(cut.counts()[rank]);
      run(name, call, in, out.expecting(0, bench.fold(op, last, rank, cut.counts()[rank])));
    }
  }

  private void run(String name, Call call, Slot in, Slot out) {
    bench.check(
        name + " with " + op + (in == out ? " in place" : ""),
        on -> call.make(on, in == out ? Buf.IN_PLACE : in.buf, out.buf),
        in,
        out);
  }
}
