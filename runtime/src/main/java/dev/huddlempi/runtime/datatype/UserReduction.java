package dev.huddlempi.runtime.datatype;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Gives a program's own operation its operands, laid out as the datatype has them. */
public record UserReduction(UserReduction.Combiner function, TypeMap type) implements Reduction {

  /** Sets {@code right[i] = left[i] op right[i]} for a number of items. */
  public interface Combiner {
    void combine(ByteBuffer left, ByteBuffer right, int count);
  }

  @Override
  public int splitUnitBytes() {
    return 0;
  }

  @Override
  public int code() {
    return USER_CODE;
  }

  @Override
  public Fold newFold(long bytes) {
    long items = type.size == 0 ? 0 : bytes / type.size;
    // The operation gets whole vectors, unless they are too large for a ByteBuffer.
    long fitting =
        (Primitive.LONGEST_ARRAY - Math.abs(type.layout.low()) - type.trueExtent())
            / Math.max(1, Math.abs(type.extent));
    return new UserFold(Math.max(1, Math.min(items, fitting)));
  }

  private record Vector(ByteBuffer memory, Region data) {
    ByteBuffer view() {
      return memory.duplicate().order(ByteOrder.nativeOrder());
    }
  }

  private final class UserFold extends Fold {
    private Vector left;
    private Vector right;

    UserFold(long items) {
      left = allocate(items);
      right = allocate(items);
    }

    private Vector allocate(long items) {
      Layout layout = type.layout(items);
      long origin = Math.max(0, -layout.low());
      byte[] memory =
          new byte[Math.toIntExact(origin + Math.max(layout.high(), items * type.extent))];
      return new Vector(ByteBuffer.wrap(memory), Regions.of(memory).select(origin, layout));
    }

    @Override
    public long capacity() {
      return left.data.bytes();
    }

    @Override
    public void begin(Region operand, long position, long bytes) {
      Region.copy(operand, position, left.data, 0, bytes);
    }

    @Override
    public void add(Region operand, long position, long bytes) {
      Vector result = right;
      Region.copy(operand, position, result.data, 0, bytes);
      function.combine(left.view(), result.view(), (int) (bytes / type.size));
      right = left;
      left = result;
    }

    @Override
    public void store(Region target, long position, long bytes) {
      Region.copy(left.data, 0, target, position, bytes);
    }
  }
}
