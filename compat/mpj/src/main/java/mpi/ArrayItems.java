package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A buffer argument: so many items of a datatype, from an offset in array elements. */
record ArrayItems(@Nullable Object array, long offset, int count, Datatype type) {
  ArrayItems {
    Datatype.given(type).noteUse();
  }

  Buf view() {
    return type.view(array, offset, count);
  }

  Buf room() {
    return type.room(array, (int) offset, count);
  }

  /** The view of this many such blocks in a row. */
  Buf viewOf(int blocks) {
    return type.view(array, offset, (long) count * blocks);
  }

  /** The same place, with another count, some items further on. */
  private ArrayItems at(long displacement, int items) {
    if (type.base == BaseType.PACKED) {
      throw MpjErrors.of(
          ErrorClass.TYPE, "cannot cut MPI.PACKED data into blocks. Send it, or broadcast it.");
    }
    return new ArrayItems(array, offset + displacement * type.Extent(), items, type);
  }

  /** This many such blocks in a row. */
  List<ArrayItems> blocks(int blocks) {
    List<ArrayItems> all = new ArrayList<>(blocks);
    for (int block = 0; block < blocks; block++) {
      all.add(at((long) block * count, count));
    }
    return all;
  }

  /** The blocks of a v collective. */
  List<ArrayItems> blocks(int blocks, int[] counts, int[] displacements) {
    int[] items = MpjErrors.first(blocks, counts, "counts");
    int[] places = MpjErrors.first(blocks, displacements, "displacements");
    List<ArrayItems> all = new ArrayList<>(blocks);
    for (int block = 0; block < blocks; block++) {
      all.add(at(places[block], items[block]));
    }
    return all;
  }

  /** The number of array elements. */
  int elements() {
    if (count < 0) {
      throw MpjErrors.of(
          ErrorClass.COUNT, "was given a count of " + count + "; it must be 0 or more.");
    }
    return TypeBounds.fit((long) count * type.Size());
  }

  void requireSameBase(ArrayItems received) {
    if (type.base != received.type.base) {
      throw MpjErrors.of(
          ErrorClass.TYPE,
          "sends " + type.base + ", but receives it as " + received.type.base + ".");
    }
  }
}
