package dev.huddlempi.collectives.reduce;

/** MPI's predefined reduction operations. */
public enum Operator {
  SUM,
  PROD,
  MAX,
  MIN,
  LAND,
  LOR,
  LXOR,
  BAND,
  BOR,
  BXOR,
  MAXLOC,
  MINLOC;

  /** Whether this is a logical or bitwise operation. */
  boolean isLogic() {
    return ordinal() >= LAND.ordinal() && ordinal() <= BXOR.ordinal();
  }

  boolean appliesTo(Element element) {
    return switch (element.family) {
      case SIGNED, UNSIGNED -> this != MAXLOC && this != MINLOC;
      case FLOATING -> this == SUM || this == PROD || this == MAX || this == MIN;
      case COMPLEX -> this == SUM || this == PROD;
      case LOGICAL -> isLogic();
      case PAIR -> this == MAXLOC || this == MINLOC;
    };
  }
}
