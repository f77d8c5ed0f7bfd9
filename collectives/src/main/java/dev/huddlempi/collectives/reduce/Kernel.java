package dev.huddlempi.collectives.reduce;

import dev.huddlempi.transport.memory.Region;

/**
 * A fold on two small typed arrays. Operands are copied in first, because the JIT vectorises a loop
 * only over arrays of a known type, indexed alike.
 */
abstract class Kernel<A> extends Fold {
  final Operator operator;
  private final A result;
  private final A operand;
  private final Region resultRegion;
  private final Region operandRegion;

  Kernel(Operator operator, A result, Region resultRegion, A operand, Region operandRegion) {
    this.operator = operator;
    this.result = result;
    this.resultRegion = resultRegion;
    this.operand = operand;
    this.operandRegion = operandRegion;
  }

  /** Sets {@code left[i] = left[i] op right[i]} over the first bytes of both. */
  abstract void apply(A left, A right, int bytes);

  @Override
  public final long capacity() {
    return resultRegion.bytes();
  }

  @Override
  public final void begin(Region source, long position, long bytes) {
    Region.copy(source, position, resultRegion, 0, bytes);
  }

  @Override
  public final void add(Region source, long position, long bytes) {
    Region.copy(source, position, operandRegion, 0, bytes);
    apply(result, operand, (int) bytes);
  }

  @Override
  public final void store(Region target, long position, long bytes) {
    Region.copy(resultRegion, 0, target, position, bytes);
  }
}
