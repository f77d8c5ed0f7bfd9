package mpi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One communicator's collectives, implemented once for primitives and once for objects. An argument
 * that only the root uses is null at the other ranks. A parameter named {@code each} is the first
 * of several consecutive blocks, one for each rank.
 */
interface CollectiveCalls {
  void bcast(ArrayItems items, int root);

  void gather(ArrayItems mine, @Nullable ArrayItems each, int root);

  void gatherv(ArrayItems mine, @Nullable List<ArrayItems> blocks, int root);

  void scatter(@Nullable ArrayItems each, ArrayItems mine, int root);

  void scatterv(@Nullable List<ArrayItems> blocks, ArrayItems mine, int root);

  void allgather(ArrayItems mine, ArrayItems each);

  void allgatherv(ArrayItems mine, List<ArrayItems> blocks);

  void alltoall(ArrayItems eachOut, ArrayItems eachIn);

  void alltoallv(List<ArrayItems> out, List<ArrayItems> in);

  void reduce(ArrayItems operand, @Nullable ArrayItems result, Op op, int root);

  void allreduce(ArrayItems operand, ArrayItems result, Op op);

  void reduceScatter(ArrayItems operand, ArrayItems result, int[] counts, Op op);

  void scan(ArrayItems operand, ArrayItems result, Op op);
}
