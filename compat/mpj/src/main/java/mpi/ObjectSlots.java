package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.dialect.RawBuffers;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import mpjbuf.Sections;
import org.jspecify.annotations.Nullable;

/** Takes what travels serialized out of a program's buffer, and puts it into one. */
final class ObjectSlots {
  private ObjectSlots() {}

  /** An array of the objects, or for packed data a list of its sections. */
  static Object take(ArrayItems items) {
    return items.type().base == BaseType.PACKED
        ? PackedBuffers.of(items.array()).drain()
        : objects(items);
  }

  static Object[] objects(ArrayItems items) {
    Object[] array = arrayOf(items);
    int[] slots = slots(items, items.elements(), array.length);
    Object[] objects = new Object[slots.length];
    for (int i = 0; i < slots.length; i++) {
      objects[i] = array[slots[i]];
    }
    return objects;
  }

  /** Refuses a wrong buffer before a message is spent on it. */
  static void checkRoom(ArrayItems room) {
    if (room.type().base == BaseType.PACKED) {
      PackedBuffers.of(room.array());
    } else {
      arrayOf(room);
    }
  }

  /**
   * Stores what {@link #take} gave at a rank; returns the number of objects, or of packed bytes.
   */
  static int put(@Nullable Object taken, int sender, ArrayItems room) {
    boolean packed = room.type().base == BaseType.PACKED;
    if (packed && taken instanceof List<?> arrays) {
      Sections sections = PackedBuffers.of(room.array());
      sections.refill(arrays);
      return sections.size();
    }
    if (packed || !(taken instanceof Object[] objects)) {
      throw Status.wrongType(room.type().base, sender, packed ? BaseType.OBJECT : BaseType.PACKED);
    }
    if (objects.length > room.elements()) {
      throw MpjErrors.of(
          ErrorClass.TRUNCATE,
          "has room for "
              + room.elements()
              + " objects, but rank "
              + sender
              + " sent "
              + objects.length
              + ". Pass a larger count, or probe first for the size.");
    }
    store(objects, room);
    return objects.length;
  }

  static void store(Object[] objects, ArrayItems room) {
    Object[] array = arrayOf(room);
    int[] slots = slots(room, objects.length, array.length);
    Class<?> element = array.getClass().getComponentType();
    for (Object object : objects) {
      if (object != null && !element.isInstance(object)) {
        throw MpjErrors.of(
            ErrorClass.TYPE,
            "cannot store a received "
                + object.getClass().getTypeName()
                + " in an array of "
                + element.getTypeName()
                + ".");
      }
    }
    for (int i = 0; i < slots.length; i++) {
      array[slots[i]] = objects[i];
    }
  }

  /** The objects in a new array, of the same class as the model's and laid out by its type. */
  static ArrayItems layOut(Object[] objects, ArrayItems model) {
    long low = 0;
    long high = (long) model.count() * model.type().Extent();
    for (long position : positions(model.type(), objects.length)) {
      low = Math.min(low, position);
      high = Math.max(high, position + 1);
    }
    Object array =
        Array.newInstance(arrayOf(model).getClass().getComponentType(), TypeBounds.fit(high - low));
    ArrayItems items = new ArrayItems(array, -low, model.count(), model.type());
    store(objects, items);
    return items;
  }

  private static Object[] arrayOf(ArrayItems items) {
    int elements = items.elements();
    if (items.array() instanceof Object[] array && items.type().base == BaseType.OBJECT) {
      return array;
    }
    if (items.array() == null && elements == 0) {
      return new Object[0];
    }
    throw items.type().base.refuse(items.array());
  }

  /** The indexes of the first so many objects of some items, in an array of a length. */
  private static int[] slots(ArrayItems items, int objects, int length) {
    if (items.type().predefined && objects > length) {
      throw outside(items, objects, items.offset() + objects - 1, length);
    }
    long[] positions = positions(items.type(), objects);
    int[] slots = new int[objects];
    for (int i = 0; i < objects; i++) {
      long slot = items.offset() + positions[i];
      if (slot < 0 || slot >= length) {
        throw outside(items, objects, slot, length);
      }
      slots[i] = (int) slot;
    }
    return slots;
  }

  private static MPIException outside(ArrayItems items, int objects, long slot, int length) {
    return MpjErrors.of(
        ErrorClass.BUFFER,
        "needs "
            + objects
            + " objects from offset "
            + items.offset()
            + ", one of them at index "
            + slot
            + ", but the array holds "
            + length
            + ".");
  }

  /** Where the first so many objects of a row of items lie, relative to its origin. */
  private static long[] positions(Datatype type, int objects) {
    int[] inItem = type.predefined ? new int[1] : positionsInItem(type);
    long[] positions = new long[objects];
    for (int i = 0; i < objects; i++) {
      positions[i] = (long) (i / inItem.length) * type.Extent() + inItem[i % inItem.length];
    }
    return positions;
  }

  private static int[] positionsInItem(Datatype type) {
    long low = type.api.trueLowerBound();
    int[] indexes = new int[TypeBounds.fit(type.api.trueExtent() / Integer.BYTES)];
    int first = TypeBounds.fit(low / Integer.BYTES);
    Arrays.setAll(indexes, i -> first + i);
    int[] picked = new int[type.Size()];
    RawBuffers.view(indexes, -low, 1, type.api).pack(Buf.of(picked), 0);
    return picked;
  }
}
