package dev.huddlempi.collectives.reduce;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A predefined operation together with an element type that it applies to. */
public record Predefined(Operator operator, Element element, int code) implements Reduction {
  private static final Operator[] OPERATORS = Operator.values();
  private static final Element[] ELEMENTS = Element.values();
  private static final int FIRST_CODE = USER_CODE + 1;

  /** Filled on demand, without a lock: at worst two threads make equal entries. */
  private static final @Nullable Predefined[] KNOWN =
      new Predefined[OPERATORS.length * ELEMENTS.length];

  /** Two pieces of this size stay in the first-level cache while they are combined. */
  private static final int PIECE_BYTES = 8 * 1024;

  /** The shared instance, or null if the operator does not apply to the element. */
  public static @Nullable Predefined of(Operator operator, Element element) {
    int index = operator.ordinal() * ELEMENTS.length + element.ordinal();
    Predefined known = KNOWN[index];
    if (known == null && operator.appliesTo(element)) {
      known = new Predefined(operator, element, FIRST_CODE + index);
      KNOWN[index] = known;
    }
    return known;
  }

  /** The reduction with a {@link #code}. */
  public static Predefined byCode(int code) {
    return requireNonNull(
        of(
            OPERATORS[(code - FIRST_CODE) / ELEMENTS.length],
            ELEMENTS[(code - FIRST_CODE) % ELEMENTS.length]));
  }

  /** The reduction with a {@link #code} in words, such as "SUM of 300 INT32". */
  public static String describe(int code, long bytes) {
    if (code == USER_CODE) {
      return "a user operation";
    }
    Predefined known = byCode(code);
    return known.operator + " of " + bytes / known.element.bytes() + " " + known.element;
  }

  @Override
  public int splitUnitBytes() {
    return element.bytes();
  }

  @Override
  public Fold newFold(long bytes) {
    int piece = Math.max(1, (int) Math.min(bytes, PIECE_BYTES) / element.bytes()) * element.bytes();
    return new Kernel(operator, element, piece);
  }
}
