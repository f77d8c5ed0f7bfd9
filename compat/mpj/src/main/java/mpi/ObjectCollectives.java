package mpi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.Maybe;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collectives on objects. All is serialized before anything is stored, so buffers may overlap. */
record ObjectCollectives(dev.huddlempi.Comm comm) implements CollectiveCalls {
  @Override
  public void bcast(ArrayItems items, int root) {
    boolean here = comm.rank() == root;
    Object value = comm.objects().bcast(here ? ObjectSlots.take(items) : null, root);
    // The root keeps its own objects, but its packed buffer was emptied like any that is sent.
    if (!here || items.type().base == BaseType.PACKED) {
      ObjectSlots.put(value, root, items);
    }
  }

  @Override
  public void gather(ArrayItems mine, @Nullable ArrayItems each, int root) {
    gatherv(mine, each == null ? null : each.blocks(comm.size()), root);
  }

  @Override
  public void gatherv(ArrayItems mine, @Nullable List<ArrayItems> blocks, int root) {
    List<Object[]> values = comm.objects().gather(ObjectSlots.objects(mine), root);
    if (blocks != null) {
      putEach(values, blocks);
    }
  }

  @Override
  public void scatter(@Nullable ArrayItems each, ArrayItems mine, int root) {
    scatterv(each == null ? null : each.blocks(comm.size()), mine, root);
  }

  @Override
  public void scatterv(@Nullable List<ArrayItems> blocks, ArrayItems mine, int root) {
    ObjectSlots.put(
        comm.objects().scatter(blocks == null ? null : takeEach(blocks), root), root, mine);
  }

  @Override
  public void allgather(ArrayItems mine, ArrayItems each) {
    allgatherv(mine, each.blocks(comm.size()));
  }

  @Override
  public void allgatherv(ArrayItems mine, List<ArrayItems> blocks) {
    putEach(comm.objects().allgather(ObjectSlots.objects(mine)), blocks);
  }

  @Override
  public void alltoall(ArrayItems eachOut, ArrayItems eachIn) {
    alltoallv(eachOut.blocks(comm.size()), eachIn.blocks(comm.size()));
  }

  @Override
  public void alltoallv(List<ArrayItems> out, List<ArrayItems> in) {
    putEach(comm.objects().alltoall(takeEach(out)), in);
  }

  @Override
  public void reduce(ArrayItems operand, @Nullable ArrayItems result, Op op, int root) {
    Maybe<Object[]> combined =
        comm.objects().reduce(ObjectSlots.objects(operand), op.onObjects(operand), root);
    if (result != null) {
      ObjectSlots.put(combined.get(), root, result);
    }
  }

  @Override
  public void allreduce(ArrayItems operand, ArrayItems result, Op op) {
    ObjectSlots.put(combine(operand, op), 0, result);
  }

  @Override
  public void reduceScatter(ArrayItems operand, ArrayItems result, int[] counts, Op op) {
    int start = Arrays.stream(counts, 0, comm.rank()).sum() * operand.type().Size();
    ObjectSlots.store(
        Arrays.copyOfRange(combine(operand, op), start, start + result.elements()), result);
  }

  @Override
  public void scan(ArrayItems operand, ArrayItems result, Op op) {
    ObjectSlots.put(
        comm.objects().scan(ObjectSlots.objects(operand), op.onObjects(operand)), 0, result);
  }

  private Object[] combine(ArrayItems operand, Op op) {
    return requireNonNull(
        comm.objects().allreduce(ObjectSlots.objects(operand), op.onObjects(operand)));
  }

  private static List<Object[]> takeEach(List<ArrayItems> blocks) {
    return blocks.stream().map(ObjectSlots::objects).toList();
  }

  private static void putEach(List<Object[]> values, List<ArrayItems> blocks) {
    for (int rank = 0; rank < blocks.size(); rank++) {
      ObjectSlots.put(values.get(rank), rank, blocks.get(rank));
    }
  }
}
