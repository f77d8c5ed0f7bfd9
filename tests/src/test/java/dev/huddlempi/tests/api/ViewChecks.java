package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.previous;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Op;
import dev.huddlempi.Plan;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Views that are kept while their memory changes, that are made of views, or of null. */
final class ViewChecks {
  /** More than the stack could take as nested calls. */
  private static final int CHAIN = 20_000;

  private ViewChecks() {}

  private static int[] contents(Buf buf) {
    int[] copy = new int[(int) (buf.bytes() / Integer.BYTES)];
    buf.pack(Buf.of(copy), 0);
    return copy;
  }

  private static void swap(int[][] rows, int first, int second) {
    Collections.swap(Arrays.asList(rows), first, second);
  }

  @Check
  static void aViewOfAMatrixFollowsItsRows(Comm comm) {
    int[][] out = {{1, 2}, {}, {3, 4}, {5, 6}};
    int[][] in = new int[2][3];
    Buf rows = Buf.of(out);
    Buf column = rows.strided(3, 1, 2);
    Buf room = Buf.of(in);
    int[] sum = new int[6];
    try (Plan plan = comm.persistent().allreduce(rows, Buf.of(sum), Op.MAX);
        Window window = Window.create(comm, rows)) {
      swap(out, 0, 3);
      in[1] = new int[3];
      comm.sendrecv(rows, next(comm), 0, room, previous(comm), 0);
      assertThat(in).isDeepEqualTo(new int[][] {{5, 6, 3}, {4, 1, 2}});
      assertThat(contents(column)).containsExactly(5, 3, 1);
      plan.start().await();
      assertThat(sum).containsExactly(5, 6, 3, 4, 1, 2);
      int[] first = new int[1];
      window.fence();
      window.get(Buf.of(first), Target.at(next(comm), 0));
      window.fence();
      assertThat(first).containsExactly(5);
    }
  }

  @Check
  static void aRowOfAnotherLengthIsRefused(Comm comm) {
    int[][] ragged = {{1}, {2, 3}, {4}};
    Buf rows = Buf.of(ragged);
    Plan plan = comm.persistent().allreduce(rows, Buf.of(new int[4]), Op.SUM);
    swap(ragged, 0, 1);
    String change = "row 0 had length 1 when its Buf was made, and has length 2 now";
    assertFails(ErrorClass.BUFFER, () -> comm.send(rows, next(comm), 0), change);
    assertFails(ErrorClass.BUFFER, () -> comm.recv(rows, previous(comm), 0), change);
    assertFails(ErrorClass.BUFFER, () -> plan.start().await(), "when its Buf was made");
    assertThat(contents(rows.from(3))).containsExactly(4);
    ragged[2] = null;
    assertFails(ErrorClass.BUFFER, () -> contents(rows.from(3)), "row 2", "is null now");
  }

  @Check
  static void longChainsOfViewsWork(Comm comm) {
    int[][] matrix = new int[CHAIN][];
    Arrays.setAll(matrix, row -> new int[] {row});
    Buf rest = Buf.of(matrix);
    Buf everyOther = Buf.of(ints(2 * CHAIN, i -> i / 2)).strided(CHAIN, 1, 2);
    Buf appended = one(0);
    Buf prepended = one(CHAIN - 1);
    for (int i = 1; i < CHAIN; i++) {
      rest = rest.from(1);
      everyOther = everyOther.from(1);
      appended = Buf.join(appended, one(i));
      prepended = Buf.join(one(CHAIN - 1 - i), prepended);
    }
    assertThat(contents(Buf.join(rest, everyOther))).containsExactly(CHAIN - 1, CHAIN - 1);
    assertThat(contents(prepended)).isEqualTo(ints(CHAIN, i -> i));
    int[] in = new int[CHAIN];
    comm.sendrecv(appended, next(comm), 0, Buf.of(in), previous(comm), 0);
    assertThat(in).isEqualTo(ints(CHAIN, i -> i));
  }

  @Check
  static void aLongChainOfJoinsMayMixTypes(Comm comm) {
    Buf all = one(0);
    for (int i = 1; i < 1000; i++) {
      all = Buf.join(all, i % 2 == 0 ? one(i) : Buf.of(new float[] {Float.intBitsToFloat(i)}));
    }
    assertThat(contents(all)).isEqualTo(ints(1000, i -> i));
  }

  @Check
  static void randomCutsAndStridesPickWhatAListWould(Comm comm) {
    Random random = new Random(comm.rank());
    Buf buf = Buf.of(ints(501, i -> i));
    List<Integer> model = new ArrayList<>(IntStream.range(0, 501).boxed().toList());
    for (int step = 0; step < 400; step++) {
      int cut = random.nextInt(model.size());
      if (step % 3 == 0) {
        buf = Buf.join(buf.from(cut), buf.slice(0, cut));
        Collections.rotate(model, -cut);
      } else {
        buf = Buf.join(buf.strided(2, 250, 251), one(-step));
        model.remove(250);
        model.add(-step);
      }
      assertThat(contents(buf)).isEqualTo(model.stream().mapToInt(i -> i).toArray());
    }
  }

  @Check
  static void buffersThatOnlyTheRootUsesMayBeMadeOfNull(Comm comm) {
    int size = comm.size();
    boolean root = comm.rank() == 0;
    int[] all = root ? new int[size] : null;
    int[][] rows = root ? new int[size][1] : null;
    int[] counts = root ? ints(size, i -> 1) : null;
    int[] backwards = root ? ints(size, i -> size - 1 - i) : null;
    IntBuffer sum = root ? IntBuffer.allocate(1) : null;
    int[] mine = new int[1];
    comm.gather(one(comm.rank()), Buf.of(rows), 0);
    comm.scatter(Buf.of(rows).slice(0, size).as(Datatype.INT), Buf.of(mine), 0);
    assertThat(mine).containsExactly(comm.rank());
    comm.gatherv(Buf.of(mine), Blocks.of(Buf.of(all), counts, backwards), 0);
    comm.scatterv(Blocks.of(Buf.of(all), counts), Buf.of(mine), 0);
    assertThat(mine).containsExactly(size - 1 - comm.rank());
    comm.gatherv(one(comm.rank()), Buf.of(all), 0);
    comm.nonblocking().reduce(one(1), Buf.of(sum), Op.SUM, 0).await();
    if (root) {
      assertThat(all).isEqualTo(ints(size, i -> i));
      assertThat(sum.get(0)).isEqualTo(size);
    }
  }

  @Check
  static void aBufferThatIsNeededMayNotBeMadeOfNull(Comm comm) {
    Buf none = Buf.of((int[]) null);
    int self = comm.rank();
    List<Runnable> calls =
        List.of(
            () -> comm.send(none, self, 0),
            () -> comm.recv(none, self, 0),
            () -> comm.irecv(none, self, 0),
            () -> comm.psendInit(none, 1, self, 0),
            () -> comm.bcast(none, 0),
            () -> comm.allreduce(one(1), none, Op.SUM),
            () -> comm.gather(one(1), none, self),
            () -> comm.allgatherv(one(1), Blocks.of(none, 1)),
            () -> Window.create(comm, none));
    for (Runnable call : calls) {
      assertFails(ErrorClass.BUFFER, call, "was given null", "ViewChecks.java");
    }
  }
}
