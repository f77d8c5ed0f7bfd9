package mpi;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.dialect.RawBuffers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collectives on primitive arrays. If a call sends from and receives into the same array, the data
 * to send is copied first.
 */
record PrimitiveCollectives(dev.huddlempi.Comm comm) implements CollectiveCalls {
  @Override
  public void bcast(ArrayItems items, int root) {
    Extensions.bcastAtMost(comm, items.view(), root);
  }

  @Override
  public void gather(ArrayItems mine, @Nullable ArrayItems each, int root) {
    comm.gather(
        unaliased(mine.view(), mine, each), each == null ? null : each.viewOf(comm.size()), root);
  }

  @Override
  public void gatherv(ArrayItems mine, @Nullable List<ArrayItems> blocks, int root) {
    if (blocks == null) {
      comm.gatherv(mine.view(), (Blocks) null, root);
    } else {
      comm.gatherv(unaliased(mine.view(), mine, blocks.get(0)), views(blocks, null), root);
    }
  }

  @Override
  public void scatter(@Nullable ArrayItems each, ArrayItems mine, int root) {
    comm.scatter(
        each == null ? null : unaliased(each.viewOf(comm.size()), each, mine), mine.view(), root);
  }

  @Override
  public void scatterv(@Nullable List<ArrayItems> blocks, ArrayItems mine, int root) {
    comm.scatterv(blocks == null ? null : views(blocks, mine), mine.receiveView(), root);
  }

  @Override
  public void allgather(ArrayItems mine, ArrayItems each) {
    comm.allgather(unaliased(mine.view(), mine, each), each.viewOf(comm.size()));
  }

  @Override
  public void allgatherv(ArrayItems mine, List<ArrayItems> blocks) {
    comm.allgatherv(unaliased(mine.view(), mine, blocks.get(0)), views(blocks, null));
  }

  @Override
  public void alltoall(ArrayItems eachOut, ArrayItems eachIn) {
    comm.alltoall(
        unaliased(eachOut.viewOf(comm.size()), eachOut, eachIn), eachIn.viewOf(comm.size()));
  }

  @Override
  public void alltoallv(List<ArrayItems> out, List<ArrayItems> in) {
    comm.alltoallv(views(out, in.get(0)), views(in, null));
  }

  @Override
  public void reduce(ArrayItems operand, @Nullable ArrayItems result, Op op, int root) {
    comm.reduce(
        unaliased(op.operand(operand), operand, result),
        result == null ? null : op.operand(result),
        op.onPrimitives(operand.type()),
        root);
  }

  @Override
  public void allreduce(ArrayItems operand, ArrayItems result, Op op) {
    Buf out = op.operand(result);
    Buf in =
        operand.array() == result.array() && operand.offset() == result.offset()
            ? Buf.IN_PLACE
            : unaliased(op.operand(operand), operand, result);
    comm.allreduce(in, out, op.onPrimitives(operand.type()));
  }

  @Override
  public void reduceScatter(ArrayItems operand, ArrayItems result, int[] counts, Op op) {
    comm.reduceScatter(
        unaliased(op.operand(operand), operand, result),
        op.operand(result),
        counts,
        op.onPrimitives(operand.type()));
  }

  @Override
  public void scan(ArrayItems operand, ArrayItems result, Op op) {
    comm.scan(
        unaliased(op.operand(operand), operand, result),
        op.operand(result),
        op.onPrimitives(operand.type()));
  }

  /** The view of what is sent, or a copy of it if the same array receives. */
  private static Buf unaliased(Buf view, ArrayItems sent, @Nullable ArrayItems received) {
    if (received == null) {
      return view;
    }
    sent.requireSameBase(received);
    return sent.array() == received.array() ? RawBuffers.snapshot(view) : view;
  }

  private static Blocks views(List<ArrayItems> blocks, @Nullable ArrayItems received) {
    Buf[] views = new Buf[blocks.size()];
    for (int i = 0; i < views.length; i++) {
      views[i] = unaliased(blocks.get(i).view(), blocks.get(i), received);
    }
    return Blocks.of(views);
  }
}
