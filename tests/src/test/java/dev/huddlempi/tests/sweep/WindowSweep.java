package dev.huddlempi.tests.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import dev.huddlempi.tests.api.Check;
import dev.huddlempi.tests.api.OpenWindow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import userland.WindowCall;

/** Every one-sided call, on every type and in every shape, against plain arithmetic on arrays. */
public final class WindowSweep {
  private static final List<Shape> TARGET_SHAPES =
      List.of(Shape.CONTIGUOUS, Shape.GAPPED, Shape.BACKWARDS);

  /** Odd, so that no element is aligned. */
  private static final int FIRST_OFFSET = 3;

  private WindowSweep() {}

  @Check
  public static void everyCallTypeAndOperation(Comm comm) {
    List<Access> accesses = new ArrayList<>();
    for (ModelType model : ModelType.ALL) {
      addAll(accesses, model, model.operations(), 3);
    }
    run(comm, accesses);
  }

  @Check
  public static void transfersOfManyPieces(Comm comm) {
    List<Access> accesses = new ArrayList<>();
    addAll(accesses, ModelType.of(Datatype.LONG), List.of(Op.SUM), 7001);
    addAll(accesses, ModelType.of(Datatype.DOUBLE_INT), List.of(Op.MAXLOC), 601);
    run(comm, accesses);
  }

  private static void addAll(List<Access> accesses, ModelType model, List<Op> ops, int items) {
    add(accesses, model, WindowCall.PUT, Op.REPLACE, items);
    add(accesses, model, WindowCall.GET, Op.NO_OP, items);
    add(accesses, model, WindowCall.ACCUMULATE, Op.REPLACE, items);
    add(accesses, model, WindowCall.GET_ACCUMULATE, Op.REPLACE, items);
    add(accesses, model, WindowCall.GET_ACCUMULATE, Op.NO_OP, items);
    for (Op op : ops) {
      add(accesses, model, WindowCall.ACCUMULATE, op, items);
      add(accesses, model, WindowCall.GET_ACCUMULATE, op, items);
    }
  }

  private static void add(
      List<Access> accesses, ModelType model, WindowCall call, Op op, int items) {
    int number = accesses.size();
    int offset = number == 0 ? FIRST_OFFSET : accesses.get(number - 1).end();
    accesses.add(new Access(model, call, op, items, number, offset));
  }

  /** Each rank makes all accesses to the next one, each at a place of its own. */
  private static void run(Comm comm, List<Access> accesses) {
    int rank = comm.rank();
    int next = (rank + 1) % comm.size();
    int previous = (rank + comm.size() - 1) % comm.size();
    OpenWindow.forEachKind(
        comm,
        accesses.get(accesses.size() - 1).end(),
        open -> {
          List<Access> varied =
              accesses.stream().map(a -> a.varied(open.kind().ordinal())).toList();
          varied.forEach(access -> open.memory().put(access.offset, access.before(rank)));
          comm.barrier();
          List<Runnable> verifications = new ArrayList<>();
          open.window().lockAll();
          varied.forEach(access -> verifications.add(access.make(open, rank, next)));
          open.window().unlockAll();
          verifications.forEach(Runnable::run);
          open.window().lastFence();
          byte[] memory = open.contents();
          for (Access access : varied) {
            byte[] found = Arrays.copyOfRange(memory, access.offset, access.end());
            assertThat(Arrays.mismatch(found, access.after(rank, previous)))
                .as("first wrong byte at the target of %s", access)
                .isNegative();
          }
        });
  }

  /** The number picks the data, the shapes, and whether the call makes a request. */
  private record Access(
      ModelType model, WindowCall call, Op op, int items, int number, int offset) {
    Access varied(int by) {
      return new Access(model, call, op, items, number + by, offset);
    }

    int end() {
      return offset + Shape.GAPPED.memoryBytes(model.type(), items);
    }

    private Shape targetShape() {
      return TARGET_SHAPES.get(number % TARGET_SHAPES.size());
    }

    private byte[] old(int target) {
      return model.random(2 * items, 100L * number + target);
    }

    private byte[] operand(int origin) {
      return model.random(2 * items, -100L * number - origin - 1);
    }

    byte[] before(int target) {
      return laidOut(targetShape(), old(target));
    }

    byte[] after(int target, int origin) {
      byte[] packed =
          op == Op.NO_OP
              ? old(target)
              : op == Op.REPLACE
                  ? operand(origin)
                  : model.combine(op, old(target), operand(origin));
      return laidOut(targetShape(), packed);
    }

    private byte[] laidOut(Shape shape, byte[] packed) {
      byte[] memory = new byte[end() - offset];
      Arrays.fill(memory, (byte) 0x5a);
      view(shape, memory).unpack(Buf.of(packed), 0);
      return memory;
    }

    private Buf view(Shape shape, byte[] memory) {
      return shape.view(memory, model.type(), items);
    }

    /** Returns the check of what was fetched. */
    Runnable make(OpenWindow open, int rank, int to) {
      Shape originShape = Shape.derived(number);
      Shape resultShape = Shape.derived(number / 4);
      Buf origin = view(originShape, laidOut(originShape, operand(rank)));
      byte[] blank = new byte[2 * items * model.bytes()];
      byte[] fetched = laidOut(resultShape, blank);
      Target target = open.at(to, offset, view(targetShape(), before(to)).type(), items);
      boolean fetches = call == WindowCall.GET || call == WindowCall.GET_ACCUMULATE;
      byte[] wanted = laidOut(resultShape, fetches ? old(to) : blank);
      Runnable verification =
          () ->
              assertThat(Arrays.mismatch(fetched, wanted))
                  .as("first wrong byte fetched by %s", this)
                  .isNegative();
      if (number % 5 == 0) {
        request(open.window(), origin, view(resultShape, fetched), target).await();
        verification.run();
      } else {
        call.start(open.window(), origin, view(resultShape, fetched), target, op);
      }
      return verification;
    }

    private Request request(Window window, Buf origin, Buf result, Target target) {
      return switch (call) {
        case PUT -> window.rput(origin, target);
        case GET -> window.rget(result, target);
        case ACCUMULATE -> window.raccumulate(origin, target, op);
        case GET_ACCUMULATE -> window.rgetAccumulate(origin, result, target, op);
      };
    }
  }
}
