package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.dialect.RawBuffers;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import mpjbuf.Sections;
import org.jspecify.annotations.Nullable;

/** Copies objects and packed data, which are sent serialized, to and from a program's buffer. */
final class ObjectArrays {
  private ObjectArrays() {}

  /** The value to send: an array of the objects, or for packed data a list of its sections. */
  static Object toMessage(ArrayItems items) {
    return items.type().base == BaseType.PACKED
        ? PackedBuffers.of(items.array()).drain()
        : objects(items);
  }

  static Object[] objects(ArrayItems items) {
    Object[] array = arrayOf(items);
    int[] indexes = indexes(items, items.elements(), array.length);
    Object[] objects = new Object[indexes.length];
    for (int i = 0; i < indexes.length; i++) {
      objects[i] = array[indexes[i]];
    }
    return objects;
  }

  /** Checks a receive's buffer in advance, so that a wrong one does not consume a message. */
  static void checkReceiveBuffer(ArrayItems recv) {
    if (recv.type().base == BaseType.PACKED) {
      PackedBuffers.of(recv.array());
    } else {
      arrayOf(recv);
    }
  }

  /** Stores a received {@link #toMessage} value. Returns the number of objects or packed bytes. */
  static int fromMessage(@Nullable Object message, int sender, ArrayItems recv) {
    boolean packed = recv.type().base == BaseType.PACKED;
    if (packed && message instanceof List<?> arrays) {
      Sections sections = PackedBuffers.of(recv.array());
      sections.refill(arrays);
      return sections.size();
    }
    if (packed || !(message instanceof Object[] objects)) {
      throw Status.wrongType(recv.type().base, sender, packed ? BaseType.OBJECT : BaseType.PACKED);
    }
    if (objects.length > recv.elements()) {
      throw MpjErrors.of(
          ErrorClass.TRUNCATE,
          "has room for %s objects, but rank %s sent %s. Pass a larger count, or probe first for the size."
              .formatted(recv.elements(), sender, objects.length));
    }
    store(objects, recv);
    return objects.length;
  }

  static void store(Object[] objects, ArrayItems recv) {
    Object[] array = arrayOf(recv);
    int[] indexes = indexes(recv, objects.length, array.length);
    Class<?> element = array.getClass().getComponentType();
    for (Object object : objects) {
      if (object != null && !element.isInstance(object)) {
        throw MpjErrors.of(
            ErrorClass.TYPE,
            "cannot store a received %s in an array of %s."
                .formatted(object.getClass().getTypeName(), element.getTypeName()));
      }
    }
    for (int i = 0; i < indexes.length; i++) {
      array[indexes[i]] = objects[i];
    }
  }

  /**
   * Puts the objects into a new array of the same class as the model's, at the positions that the
   * model's datatype selects.
   */
  static ArrayItems layOut(Object[] objects, ArrayItems model) {
    long low = 0;
    long high = (long) model.count() * model.type().Extent();
    for (long position : positions(model.type(), objects.length)) {
      low = Math.min(low, position);
      high = Math.max(high, position + 1);
    }
    Object array =
        Array.newInstance(
            arrayOf(model).getClass().getComponentType(), TypeBounds.toInt(high - low));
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
    throw items.type().base.wrongBuffer(items.array());
  }

  /** The array indexes of the first {@code objects} objects, checked against the length. */
  private static int[] indexes(ArrayItems items, int objects, int length) {
    if (items.type().predefined && objects > length) {
      throw outside(items, objects, items.offset() + objects - 1, length);
    }
    long[] positions = positions(items.type(), objects);
    int[] indexes = new int[objects];
    for (int i = 0; i < objects; i++) {
      long index = items.offset() + positions[i];
      if (index < 0 || index >= length) {
        throw outside(items, objects, index, length);
      }
      indexes[i] = (int) index;
    }
    return indexes;
  }

  private static MPIException outside(ArrayItems items, int objects, long index, int length) {
    return MpjErrors.of(
        ErrorClass.BUFFER,
        "needs %s objects from offset %s, one of them at index %s, but the array holds %s."
            .formatted(objects, items.offset(), index, length));
  }

  /** The positions of the first {@code objects} objects, counted from the first item's origin. */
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
    int[] indexes = new int[TypeBounds.toInt(type.api.trueExtent() / Integer.BYTES)];
    int first = TypeBounds.toInt(low / Integer.BYTES);
    Arrays.setAll(indexes, i -> first + i);
    int[] picked = new int[type.Size()];
    RawBuffers.view(indexes, -low, 1, type.api).pack(Buf.of(picked), 0);
    return picked;
  }
}
