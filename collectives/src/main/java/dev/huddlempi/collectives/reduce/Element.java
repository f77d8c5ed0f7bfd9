package dev.huddlempi.collectives.reduce;

import org.jspecify.annotations.Nullable;

/** The element types of predefined operations. A value-index pair has no padding. */
public enum Element {
  INT8(1, Family.SIGNED),
  INT16(2, Family.SIGNED),
  INT32(4, Family.SIGNED),
  INT64(8, Family.SIGNED),
  UINT8(1, Family.UNSIGNED),
  UINT16(2, Family.UNSIGNED),
  UINT32(4, Family.UNSIGNED),
  UINT64(8, Family.UNSIGNED),
  FLOAT(4, Family.FLOATING),
  DOUBLE(8, Family.FLOATING),
  BOOLEAN(1, Family.LOGICAL),
  FLOAT_COMPLEX(8, Family.COMPLEX),
  DOUBLE_COMPLEX(16, Family.COMPLEX),
  SHORT_INT(INT16, INT32),
  INT_INT(INT32, INT32),
  LONG_INT(INT64, INT32),
  FLOAT_INT(FLOAT, INT32),
  DOUBLE_INT(DOUBLE, INT32),
  SHORT_SHORT(INT16, INT16),
  LONG_LONG(INT64, INT64),
  FLOAT_FLOAT(FLOAT, FLOAT),
  DOUBLE_DOUBLE(DOUBLE, DOUBLE);

  /** The same operations apply to all elements of a family. */
  enum Family {
    SIGNED,
    UNSIGNED,
    FLOATING,
    LOGICAL,
    COMPLEX,
    PAIR
  }

  private final int bytes;
  final Family family;
  final @Nullable Element value;
  final @Nullable Element index;

  Element(int bytes, Family family) {
    this.bytes = bytes;
    this.family = family;
    value = null;
    index = null;
  }

  Element(Element value, Element index) {
    bytes = value.bytes + index.bytes;
    family = Family.PAIR;
    this.value = value;
    this.index = index;
  }

  public int bytes() {
    return bytes;
  }
}
