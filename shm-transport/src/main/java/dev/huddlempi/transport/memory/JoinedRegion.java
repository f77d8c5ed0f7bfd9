package dev.huddlempi.transport.memory;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Two regions, one after the other. More form a rope: an AVL tree, which keeps a join, a slice and
 * the search for a position logarithmic however the program has built it up.
 */
final class JoinedRegion extends Region {
  private final Region left;
  private final Region right;
  private final int height;
  private final int nesting;

  private JoinedRegion(Region left, Region right) {
    super(Math.addExact(left.bytes(), right.bytes()));
    this.left = left;
    this.right = right;
    height = 1 + Math.max(heightOf(left), heightOf(right));
    nesting = Math.max(left.nesting(), right.nesting());
  }

  static Region of(List<Region> parts) {
    int half = parts.size() / 2;
    if (half == 0) {
      return parts.isEmpty() ? Regions.EMPTY : parts.get(0);
    }
    return of(of(parts.subList(0, half)), of(parts.subList(half, parts.size())));
  }

  private static Region of(Region first, Region second) {
    if (first.bytes() == 0 || second.bytes() == 0) {
      return first.bytes() == 0 ? second : first;
    }
    if (first instanceof JoinedRegion tall && tall.height > heightOf(second) + 1) {
      return balanced(tall.left, of(tall.right, second));
    }
    if (second instanceof JoinedRegion tall && tall.height > heightOf(first) + 1) {
      return balanced(of(first, tall.left), tall.right);
    }
    return new JoinedRegion(first, second);
  }

  /** Joins two trees whose heights differ by two at most, with a rotation if they do by two. */
  private static Region balanced(Region first, Region second) {
    if (first instanceof JoinedRegion tall && tall.height > heightOf(second) + 1) {
      return tall.right instanceof JoinedRegion inner && inner.height > heightOf(tall.left)
          ? new JoinedRegion(
              new JoinedRegion(tall.left, inner.left), new JoinedRegion(inner.right, second))
          : new JoinedRegion(tall.left, new JoinedRegion(tall.right, second));
    }
    if (second instanceof JoinedRegion tall && tall.height > heightOf(first) + 1) {
      return tall.left instanceof JoinedRegion inner && inner.height > heightOf(tall.right)
          ? new JoinedRegion(
              new JoinedRegion(first, inner.left), new JoinedRegion(inner.right, tall.right))
          : new JoinedRegion(new JoinedRegion(first, tall.left), tall.right);
    }
    return new JoinedRegion(first, second);
  }

  private static int heightOf(Region region) {
    return region instanceof JoinedRegion joined ? joined.height : 0;
  }

  /** How much of a range lies in the left part. */
  private long inLeft(long position, long length) {
    return Math.max(0, Math.min(length, left.bytes() - position));
  }

  /** Where a range starts in the right part. */
  private long startInRight(long position) {
    return Math.max(0, position - left.bytes());
  }

  @Override
  public Region slice(long position, long length) {
    if (length == bytes()) {
      return this;
    }
    long head = inLeft(position, length);
    return of(
        head == 0 ? Regions.EMPTY : left.slice(position, head),
        head == length ? Regions.EMPTY : right.slice(startInRight(position), length - head));
  }

  @Override
  int nesting() {
    return nesting;
  }

  @Override
  Region flattened() {
    return nesting == 0 ? this : of(left.flattened(), right.flattened());
  }

  @Override
  @Nullable String defectIn(long position, long length) {
    long head = inLeft(position, length);
    String defect = head == 0 ? null : left.defectIn(position, head);
    return defect != null || head == length
        ? defect
        : right.defectIn(startInRight(position), length - head);
  }

  @Override
  void transfer(
      Direction direction, long position, long length, @Nullable Object packedBase, long packed) {
    long head = inLeft(position, length);
    if (head > 0) {
      left.transfer(direction, position, head, packedBase, packed);
    }
    if (head < length) {
      right.transfer(direction, startInRight(position), length - head, packedBase, packed + head);
    }
  }
}
