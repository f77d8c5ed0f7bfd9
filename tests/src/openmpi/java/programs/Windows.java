package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.List;
import mpi.Datatype;
import mpi.Group;
import mpi.Info;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Win;

/** Every member of {@link Win}, on memory from MPI or on the program's own. */
final class Windows extends Chapter {
  private static final int LENGTH = 8;

  private final IntBuffer base;

  Windows(boolean foreign) throws MPIException {
    base =
        foreign
            ? ByteBuffer.allocateDirect(4 * LENGTH).order(ByteOrder.nativeOrder()).asIntBuffer()
            : MPI.newIntBuffer(LENGTH);
  }

  @Override
  void check() throws MPIException {
    Win win = new Win(base, LENGTH, 1, MPI.INFO_NULL, world);
    assertThat(win.getErrhandler()).isSameAs(MPI.ERRORS_ARE_FATAL);
    win.setErrhandler(MPI.ERRORS_RETURN);
    win.callErrhandler(MPI.ERR_OTHER);
    fences(win);
    groups(win);
    locks(win);
    requests(win);
    mistakes(win);
    annotations(win);
    win.free();
    assertError(MPI.ERR_WIN, () -> win.fence(0), "freed");
    assertError(MPI.ERR_WIN, win::free);
    longsAtTheEdge();
    allocated();
    dynamic();
  }

  /** Plain accesses to memory from MPI take a path of their own, with the same limits. */
  private void longsAtTheEdge() throws MPIException {
    LongBuffer memory = MPI.newLongBuffer(3);
    LongBuffer word = MPI.newLongBuffer(2).put(0, 1L << 40);
    Win win = new Win(memory, 3, 1, MPI.INFO_NULL, world);
    win.setErrhandler(MPI.ERRORS_RETURN);
    assertError(MPI.ERR_RMA_SYNC, () -> win.put(word, 1, MPI.LONG, right, 0, 1, MPI.LONG));
    win.lockAll(0);
    win.put(word, 1, MPI.LONG, right, 2, 1, MPI.LONG);
    win.flush(right);
    LongBuffer operand = MPI.newLongBuffer(1).put(0, rank + 1);
    win.fetchAndOp(operand, word.put(0, 0), MPI.LONG, right, 2, MPI.SUM);
    win.flush(right);
    assertThat(word.get(0)).isEqualTo(1L << 40);
    win.get(word, 2, MPI.LONG, right, 1, 2, MPI.LONG);
    win.flush(right);
    assertThat(List.of(word.get(0), word.get(1))).containsExactly(0L, (1L << 40) + rank + 1);
    assertError(MPI.ERR_DISP, () -> win.put(word, 2, MPI.LONG, right, 2, 2, MPI.LONG));
    assertError(MPI.ERR_DISP, () -> win.get(word, 1, MPI.LONG, right, -1, 1, MPI.LONG));
    assertError(MPI.ERR_DISP, () -> win.fetchAndOp(word, word, MPI.LONG, right, 3, MPI.SUM));
    assertError(MPI.ERR_RANK, () -> win.put(word, 1, MPI.LONG, size, 0, 1, MPI.LONG));
    assertError(MPI.ERR_BUFFER, () -> win.get(word, 3, MPI.LONG, right, 0, 3, MPI.LONG));
    win.unlockAll();
    win.free();
    assertThat(memory.get(2)).isEqualTo((1L << 40) + left + 1);
  }

  private void fences(Win win) throws MPIException {
    Datatype alternate = committed(Datatype.createVector(2, 1, 2, INT));
    IntBuffer fetched = direct(blank(3));
    win.fence(MPI.MODE_NOPRECEDE);
    win.put(direct(rank, 5), 2, INT, right, 1, 1, alternate);
    win.accumulate(direct(rank + 1), 1, INT, 0, 0, 1, INT, MPI.SUM);
    win.put(direct(), 1, INT, MPI.PROC_NULL, 0, 1, INT);
    win.fetchAndOp(direct(), direct(), INT, MPI.PROC_NULL, 0, MPI.MAX);
    win.fence(0);
    win.get(fetched, 1, alternate, right, 2, 2, INT);
    win.fence(MPI.MODE_NOSTORE | MPI.MODE_NOPUT | MPI.MODE_NOSUCCEED);
    assertThat(contents(base))
        .containsExactly(rank == 0 ? size * (size + 1) / 2 : 0, left, 0, 5, 0, 0, 0, 0);
    assertThat(contents(fetched)).containsExactly(0, UNTOUCHED, 5);
  }

  private void groups(Win win) throws MPIException {
    Group all = win.getGroup();
    assertThat(Group.compare(all, world.getGroup())).isEqualTo(MPI.IDENT);
    for (int round = 0; round < 2; round++) {
      win.post(all.incl(new int[] {left}), 0);
      win.start(all.incl(new int[] {right}), 0);
      win.accumulate(direct(10 * rank + round), 1, INT, right, 4, 1, INT, MPI.REPLACE);
      win.complete();
      if (round == 0) {
        win.waitFor();
      } else {
        while (!win.test()) {
          Thread.yield();
        }
      }
      assertThat(base.get(4)).isEqualTo(10 * left + round);
    }
  }

  private void locks(Win win) throws MPIException {
    IntBuffer old = direct(UNTOUCHED);
    win.lock(MPI.LOCK_EXCLUSIVE, right, 0);
    win.fetchAndOp(direct(6), old, INT, right, 5, MPI.SUM);
    win.flush(right);
    assertThat(old.get(0)).isZero();
    win.compareAndSwap(direct(9), direct(6), old, INT, right, 5);
    win.flushLocal(right);
    assertThat(old.get(0)).isEqualTo(6);
    win.getAccumulate(direct(2), 1, INT, old, 1, INT, right, 5, 1, INT, MPI.PROD);
    win.unlock(right);
    assertThat(old.get(0)).isEqualTo(9);
    win.lock(MPI.LOCK_SHARED, right, 0);
    win.fetchAndOp(null, old, INT, right, 5, MPI.NO_OP);
    win.flushLocalAll();
    assertThat(old.get(0)).isEqualTo(18);
    win.unlock(right);
    world.barrier();
  }

  private void requests(Win win) throws MPIException {
    IntBuffer old = direct(blank(2));
    win.lockAll(MPI.MODE_NOCHECK);
    win.rPut(direct(3, 4), 2, INT, right, 6, 2, INT).waitFor();
    win.flushAll();
    Request.waitAll(
        new Request[] {
          win.rAccumulate(direct(1, 1), 2, INT, right, 6, 2, INT, MPI.BOR),
          win.rGetAccumulate(direct(rank, 9), 2, INT, old, 2, INT, right, 6, 2, INT, MPI.SUM)
        });
    assertThat(contents(old)).containsExactly(3, 5);
    win.flush(right);
    win.rGet(old, 2, INT, right, 6, 2, INT).waitFor();
    assertThat(contents(old)).containsExactly(3 + rank, 14);
    world.barrier();
    win.sync();
    assertThat(base.get(6)).isEqualTo(3 + left);
    win.unlockAll();
  }

  private void mistakes(Win win) throws MPIException {
    IntBuffer one = direct(1);
    int[] before = contents(base);
    assertError(
        MPI.ERR_RMA_SYNC, () -> win.put(one, 1, INT, right, 0, 1, INT), "put at Windows.java:");
    assertError(MPI.ERR_LOCKTYPE, () -> win.lock(7, right, 0), "lock type 7");
    assertError(MPI.ERR_ASSERT, () -> win.fence(64), "assertion 64");
    assertError(MPI.ERR_SIZE, () -> new Win(one, -2, 1, MPI.INFO_NULL, world), "size of -2");
    assertError(MPI.ERR_ARG, () -> new Win(1, 1, MPI.INFO_NULL, world, one, 5), "flavor 5");
    assertError(MPI.ERR_WIN, () -> win.attach(one, 1), "dynamic");
    win.fence(0);
    assertError(MPI.ERR_DISP, () -> win.put(one, 1, INT, right, LENGTH, 1, INT), "bytes 32 to 35");
    assertError(MPI.ERR_RANK, () -> win.get(one, 1, INT, size, 0, 1, INT));
    assertError(MPI.ERR_OP, () -> win.accumulate(one, 1, INT, right, 0, 1, INT, MPI.NO_OP));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> win.put(one, 1, INT, right, 0, 1, MPI.FLOAT));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> win.put(IntBuffer.allocate(1), 1, INT, right, 0, 1, INT));
    win.fence(0);
    assertThat(contents(base)).isEqualTo(before);
  }

  private void annotations(Win win) throws MPIException {
    assertThat(win.getAttr(MPI.WIN_SIZE)).isEqualTo(4 * LENGTH);
    assertThat(win.getAttr(MPI.WIN_DISP_UNIT)).isEqualTo(4);
    assertThat(win.getAttr(MPI.WIN_BASE)).isInstanceOf(Long.class).isNotEqualTo(0L);
    int key = Win.createKeyval();
    win.setAttr(key, List.of("a"));
    assertThat(win.getAttr(key)).isEqualTo(List.of("a"));
    win.deleteAttr(key);
    assertThat(win.getAttr(key)).isNull();
    Win.freeKeyval(key);
    assertError(MPI.ERR_KEYVAL, () -> win.setAttr(key, 1));
    assertThat(win.getName()).isEmpty();
    win.setName("table");
    assertThat(win.getName()).isEqualTo("table");
    Info hints = new Info();
    hints.set("no_locks", "true");
    win.setInfo(hints);
    assertThat(win.getInfo().get("no_locks")).isEqualTo("true");
  }

  private void allocated() throws MPIException {
    for (int flavor : new int[] {Win.FLAVOR_PRIVATE, Win.FLAVOR_SHARED}) {
      for (IntBuffer given : List.of(direct(), direct(0, 0, 0, 0))) {
        Win win = new Win(4, 2, MPI.INFO_NULL, world, given, flavor);
        IntBuffer fetched = direct(UNTOUCHED);
        win.fence(0);
        win.put(direct(rank + 1), 1, INT, right, 1, 1, INT);
        win.fence(0);
        win.get(fetched, 1, INT, rank, 1, 1, INT);
        win.fence(0);
        win.free();
        assertThat(fetched.get(0)).isEqualTo(left + 1);
        assertThat(contents(given)).isEqualTo(table(given.capacity(), i -> i == 2 ? left + 1 : 0));
      }
    }
  }

  private void dynamic() throws MPIException {
    Info hints = new Info();
    hints.set("same_size", "false");
    Win win = new Win(hints, world);
    win.setErrhandler(MPI.ERRORS_RETURN);
    assertThat(win.getInfo().get("same_size")).isEqualTo("false");
    assertThat(win.getAttr(MPI.WIN_SIZE)).isEqualTo(0);
    win.attach(base, LENGTH);
    assertError(MPI.ERR_BASE, () -> win.attach(base, LENGTH), "attached already");
    win.detach(base);
    assertError(MPI.ERR_BASE, () -> win.detach(base), "not attached");
    win.free();
  }
}
