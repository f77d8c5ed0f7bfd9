package dev.huddlempi.collectives.reduce;

/** The predefined operations. */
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

  boolean appliesTo(Element element) {
    Element.Family family = element.family;
    boolean integer = family == Element.Family.SIGNED || family == Element.Family.UNSIGNED;
    return switch (this) {
      case SUM, PROD ->
          integer || family == Element.Family.FLOATING || family == Element.Family.COMPLEX;
      case MAX, MIN -> integer || family == Element.Family.FLOATING;
      case LAND, LOR, LXOR, BAND, BOR, BXOR -> integer || family == Element.Family.LOGICAL;
      case MAXLOC, MINLOC -> family == Element.Family.PAIR;
    };
  }
}
