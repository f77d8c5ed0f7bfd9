package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import java.util.function.LongFunction;

/**
 * What an algorithm is written in. A blocking call performs each step at once; a nonblocking one
 * records the steps and plays them later, perhaps many times. So an algorithm touches data only in
 * steps. All transfers are waited for at the end.
 */
public interface Steps {
  /** What {@link #self} gives when the peers are another group. */
  int NOT_A_PEER = -1;

  /** The number of peers. */
  int size();

  /** This rank's number among the peers. */
  int self();

  void send(Region data, int to);

  /** Receives into the room given once the size is known. A larger message is an error. */
  void receive(LongFunction<Region> roomForSize, int from);

  /** Does local work, without waiting for transfers. */
  void run(Runnable work);

  void awaitReceives();

  void awaitAll();

  default void receive(Region room, int from) {
    receive(bytes -> room, from);
  }

  default void copy(Region from, Region to) {
    run(() -> Region.copy(from, 0, to, 0, from.bytes()));
  }

  /** Working memory for a reduction of vectors of a size. */
  default Fold fold(Reduction reduction, long bytes) {
    return reduction.newFold(bytes);
  }

  default void combine(Fold fold, Region left, Region right, Region result) {
    run(() -> fold.combine(left, right, result));
  }
}
