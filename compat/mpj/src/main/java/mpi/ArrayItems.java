package mpi;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.dialect.RawBuffers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A buffer argument: {@code count} items of a datatype, from an offset in array elements. */
record ArrayItems(@Nullable Object array, long offset, int count, Datatype type) {
  ArrayItems {
    Datatype.nonNull(type).checkCommitted();
  }

  boolean isSerialized() {
    return type.base.isSerialized();
  }

  Buf view() {
    return type.view(array, offset, count);
  }

  Buf receiveView() {
    return type.receiveView(array, (int) offset, count);
  }

  /** A view of several consecutive blocks of {@code count} items each. */
  Buf viewOf(int blocks) {
    return type.view(array, offset, (long) count * blocks);
  }

  /** A block of {@code items} items that starts {@code displacement} items after this one. */
  private ArrayItems at(long displacement, int items) {
    if (type.base == BaseType.PACKED) {
      throw MpjErrors.of(
          ErrorClass.TYPE, "cannot cut MPI.PACKED data into blocks. Send it, or broadcast it.");
    }
    return new ArrayItems(array, offset + displacement * type.Extent(), items, type);
  }

  /** Several consecutive blocks of {@code count} items each, of which this is the first. */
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
    return TypeBounds.toInt((long) count * type.Size());
  }

  /** A view of these items that is about to be sent, or a copy of it if the same array receives. */
  Buf unaliased(Buf view, @Nullable ArrayItems received) {
    if (received == null) {
      return view;
    }
    if (type.base != received.type.base) {
      throw MpjErrors.of(
          ErrorClass.TYPE,
          "sends " + type.base + ", but receives it as " + received.type.base + ".");
    }
    return array == received.array ? RawBuffers.snapshot(view) : view;
  }

  static Blocks views(List<ArrayItems> blocks, @Nullable ArrayItems received) {
    Buf[] views = new Buf[blocks.size()];
    for (int i = 0; i < views.length; i++) {
      views[i] = blocks.get(i).unaliased(blocks.get(i).view(), received);
    }
    return Blocks.of(views);
  }
}
