package mpi;

/** The primitive that a datatype was built from, and in which its size and bounds are given. */
enum BaseType {
  BYTE(byte[].class, Byte.BYTES),
  BOOLEAN(boolean[].class, 1),
  CHAR(char[].class, Character.BYTES),
  SHORT(short[].class, Short.BYTES),
  INT(int[].class, Integer.BYTES),
  LONG(long[].class, Long.BYTES),
  FLOAT(float[].class, Float.BYTES),
  DOUBLE(double[].class, Double.BYTES);

  final Class<?> arrayClass;
  final int bytes;

  BaseType(Class<?> arrayClass, int bytes) {
    this.arrayClass = arrayClass;
    this.bytes = bytes;
  }
}
