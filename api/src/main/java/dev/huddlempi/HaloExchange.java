package dev.huddlempi;

import dev.huddlempi.collectives.message.Neighborhood;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.Arrays;

/**
 * Fills the halo of a tile from the neighbours in a grid. It takes one dimension after another, and
 * each slab includes the halo of the others, so the corners arrive without diagonal messages.
 */
final class HaloExchange {
  private HaloExchange() {}

  static void run(CartComm grid, Buf tile, int width, int[] lengths) {
    checkShape(grid, grid.rootless().present(tile), width, lengths);
    long outer = 1;
    for (int axis = 0; axis < lengths.length && width > 0; axis++) {
      int length = lengths[axis];
      Slabs slabs = new Slabs(tile, outer, length, tile.count() / outer / length, width);
      CartComm.Shift shift = grid.shift(axis, 1);
      int[] peers = {shift.source(), shift.destination()};
      if (peers[0] != Mpi.PROC_NULL || peers[1] != Mpi.PROC_NULL) {
        Blocks halo = Blocks.of(slabs.at(0), slabs.at(length - width));
        new Neighbors<>(grid, new Neighborhood(peers, peers, true), CollectiveForm::blocking)
            .alltoallv(Blocks.of(slabs.at(width), slabs.at(length - 2 * width)), halo);
      }
      outer *= length;
    }
  }

  /**
   * A tile seen along one axis: {@code outer} times {@code length} layers of {@code inner} items.
   */
  private record Slabs(Buf tile, long outer, int length, long inner, int width) {
    Buf at(int layer) {
      return tile.from(layer * inner).strided(outer, width * inner, length * inner);
    }
  }

  private static void checkShape(CartComm grid, Buf tile, int width, int[] lengths) {
    ErrorKind.ARG.checkNotNegative("a width", width);
    if (lengths.length != grid.dims().length) {
      throw grid.state.error(
          ErrorKind.DIMS,
          "was given a tile of %s dimensions on a grid of %s. Give the grid a length of 1 where the tile is not cut."
              .formatted(lengths.length, grid.dims().length));
    }
    double items = 1;
    for (int length : lengths) {
      if (length < 3L * width) {
        throw grid.state.error(
            ErrorKind.COUNT,
            "was given a tile of the lengths %s. With a halo of width %s on both sides, each must be at least %s."
                .formatted(Arrays.toString(lengths), width, 3L * width));
      }
      items *= length;
    }
    if (items != (double) tile.count()) {
      throw grid.state.error(
          ErrorKind.COUNT,
          "was given %s for a tile of the lengths %s.".formatted(tile, Arrays.toString(lengths)));
    }
  }
}
