package dev.huddlempi.transport.memory;

/** Contiguous bytes. */
final class RunLayout extends Layout {
  RunLayout(long offset, long bytes) {
    super(bytes, offset, Math.addExact(offset, bytes));
  }

  @Override
  public Layout shifted(long distance) {
    return bytes() == 0 ? this : new RunLayout(Math.addExact(low(), distance), bytes());
  }

  @Override
  public boolean isAscending() {
    return true;
  }

  @Override
  Layout cut(long position, long length) {
    return new RunLayout(low() + position, length);
  }

  @Override
  void visit(long origin, long start, long position, long length, RunVisitor visitor) {
    visitor.visit(origin + low() + position, start + position, length);
  }
}
