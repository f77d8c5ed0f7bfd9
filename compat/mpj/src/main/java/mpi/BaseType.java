package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.dialect.RawBuffers;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** The element type of the arrays that a datatype applies to. */
@SuppressWarnings("ImmutableEnumChecker") // The API's datatypes are immutable.
enum BaseType {
  /** The base of a datatype that consists only of the markers MPI.LB and MPI.UB. */
  NONE(-1, void.class, dev.huddlempi.Datatype.BYTE),
  NULL(0, void.class, dev.huddlempi.Datatype.BYTE),
  BYTE(1, byte.class, dev.huddlempi.Datatype.BYTE),
  CHAR(2, char.class, dev.huddlempi.Datatype.CHAR),
  SHORT(3, short.class, dev.huddlempi.Datatype.SHORT),
  BOOLEAN(4, boolean.class, dev.huddlempi.Datatype.BOOLEAN),
  INT(5, int.class, dev.huddlempi.Datatype.INT),
  LONG(6, long.class, dev.huddlempi.Datatype.LONG),
  FLOAT(7, float.class, dev.huddlempi.Datatype.FLOAT),
  DOUBLE(8, double.class, dev.huddlempi.Datatype.DOUBLE),
  PACKED(9, void.class, dev.huddlempi.Datatype.BYTE),

  /**
   * Objects use INT as the API's type: applying a datatype to an int array of indexes shows which
   * objects it selects.
   */
  OBJECT(12, Object.class, dev.huddlempi.Datatype.INT);

  private static final BaseType[] ALL = values();

  final int code;
  final Class<?> element;
  final dev.huddlempi.Datatype api;

  /** An element of {@link #api} has {@code 1 << shift} bytes. */
  final int shift;

  /** Null unless the elements are of a primitive type. */
  final @Nullable Class<?> primitiveArray;

  BaseType(int code, Class<?> element, dev.huddlempi.Datatype api) {
    this.code = code;
    this.element = element;
    this.api = api;
    shift = Long.numberOfTrailingZeros(api.size());
    primitiveArray = element.isPrimitive() && element != void.class ? element.arrayType() : null;
  }

  /** The base type that a message was sent with. */
  static BaseType of(dev.huddlempi.Status message) {
    Class<?> sent = Extensions.sentType(message);
    for (BaseType base : ALL) {
      if (base.element == sent) {
        return base;
      }
    }
    return NONE;
  }

  /** Whether the data travels as serialized objects. */
  boolean isSerialized() {
    return this == OBJECT || this == PACKED;
  }

  /** A view of a whole array of this type. */
  Buf viewOf(Object array) {
    return RawBuffers.view(array, 0, Array.getLength(array), api);
  }

  MPIException wrongBuffer(@Nullable Object buffer) {
    if (this == NULL) {
      return MpjErrors.of(ErrorClass.TYPE, "was given MPI.NULL, which describes no data.");
    }
    String needed =
        this == PACKED
            ? "an mpjbuf.Buffer"
            : this == OBJECT ? "an array of references" : "a buffer of type " + element + "[]";
    boolean nested = this != PACKED && buffer instanceof Object[];
    return MpjErrors.of(
        ErrorClass.BUFFER,
        "needs %s for %s, but was given %s."
                .formatted(
                    needed,
                    this,
                    buffer == null ? "null" : "one of type " + buffer.getClass().getTypeName())
            + (nested
                ? " Objects, and the rows of a multi-dimensional array, go as MPI.OBJECT."
                : ""));
  }

  @Override
  public String toString() {
    return "MPI." + name();
  }
}
