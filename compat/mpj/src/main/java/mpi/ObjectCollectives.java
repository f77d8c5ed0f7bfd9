package mpi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.Maybe;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Collectives on objects. Each call serializes all that it sends before it stores what it receives,
 * so the two buffers may overlap. An argument that only the root uses is null at the other ranks.
 */
record ObjectCollectives(dev.huddlempi.Comm comm) {
  void bcast(ArrayItems items, int root) {
    boolean isRoot = comm.rank() == root;
    Object value = comm.objects().bcast(isRoot ? ObjectArrays.toMessage(items) : null, root);
    // The root keeps its own objects. But sending empties a packed buffer, so the root has to
    // refill that.
    if (!isRoot || items.type().base == BaseType.PACKED) {
      ObjectArrays.fromMessage(value, root, items);
    }
  }

  void gather(ArrayItems mine, @Nullable List<ArrayItems> blocks, int root) {
    List<Object[]> values = comm.objects().gather(ObjectArrays.objects(mine), root);
    if (blocks != null) {
      storeEach(values, blocks);
    }
  }

  void scatter(@Nullable List<ArrayItems> blocks, ArrayItems mine, int root) {
    ObjectArrays.fromMessage(
        comm.objects().scatter(blocks == null ? null : objectsOfEach(blocks), root), root, mine);
  }

  void allgather(ArrayItems mine, List<ArrayItems> blocks) {
    storeEach(comm.objects().allgather(ObjectArrays.objects(mine)), blocks);
  }

  void alltoall(List<ArrayItems> out, List<ArrayItems> in) {
    storeEach(comm.objects().alltoall(objectsOfEach(out)), in);
  }

  void reduce(ArrayItems operand, @Nullable ArrayItems result, Op op, int root) {
    Maybe<Object[]> combined =
        comm.objects().reduce(ObjectArrays.objects(operand), op.onObjects(operand), root);
    if (result != null) {
      ObjectArrays.fromMessage(combined.get(), root, result);
    }
  }

  void allreduce(ArrayItems operand, ArrayItems result, Op op) {
    ObjectArrays.fromMessage(combine(operand, op), 0, result);
  }

  void reduceScatter(ArrayItems operand, ArrayItems result, int[] counts, Op op) {
    int start = Arrays.stream(counts, 0, comm.rank()).sum() * operand.type().Size();
    ObjectArrays.store(
        Arrays.copyOfRange(combine(operand, op), start, start + result.elements()), result);
  }

  void scan(ArrayItems operand, ArrayItems result, Op op) {
    ObjectArrays.fromMessage(
        comm.objects().scan(ObjectArrays.objects(operand), op.onObjects(operand)), 0, result);
  }

  private Object[] combine(ArrayItems operand, Op op) {
    return requireNonNull(
        comm.objects().allreduce(ObjectArrays.objects(operand), op.onObjects(operand)));
  }

  private static List<Object[]> objectsOfEach(List<ArrayItems> blocks) {
    return blocks.stream().map(ObjectArrays::objects).toList();
  }

  private static void storeEach(List<Object[]> values, List<ArrayItems> blocks) {
    for (int rank = 0; rank < blocks.size(); rank++) {
      ObjectArrays.fromMessage(values.get(rank), rank, blocks.get(rank));
    }
  }
}
