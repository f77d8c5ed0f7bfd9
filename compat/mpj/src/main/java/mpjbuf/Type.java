package mpjbuf;

import java.util.List;

/** What a section of a {@link Buffer} holds. */
public class Type {
  public static final Type BYTE = new Type(byte.class);
  public static final Type CHAR = new Type(char.class);
  public static final Type SHORT = new Type(short.class);
  public static final Type BOOLEAN = new Type(boolean.class);
  public static final Type INT = new Type(int.class);
  public static final Type LONG = new Type(long.class);
  public static final Type FLOAT = new Type(float.class);
  public static final Type DOUBLE = new Type(double.class);
  public static final Type OBJECT = new Type(Object.class);

  private static final List<Type> PRIMITIVES =
      List.of(BYTE, CHAR, SHORT, BOOLEAN, INT, LONG, FLOAT, DOUBLE);

  final Class<?> element;

  private Type(Class<?> element) {
    this.element = element;
  }

  static Type of(Class<?> element) {
    for (Type type : PRIMITIVES) {
      if (type.element == element) {
        return type;
      }
    }
    return OBJECT;
  }

  @Override
  public String toString() {
    return element.getSimpleName();
  }
}
