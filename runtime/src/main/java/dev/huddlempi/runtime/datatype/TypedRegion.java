package dev.huddlempi.runtime.datatype;

import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.nio.Buffer;

/** Memory that holds a number of items of a type: a program's buffer, as the runtime sees it. */
public record TypedRegion(Region region, TypeMap type, long count) {
  /** An NIO buffer from index 0 to its capacity. */
  public static Region memoryOf(Buffer buffer) {
    Region memory = Regions.of(buffer);
    if (memory == null) {
      throw buffer.isDirect()
          ? ErrorKind.BUFFER.error(
              "was given memory of an Arena that is confined to another thread.")
          : unsupported(buffer.getClass());
    }
    return memory;
  }

  public static RuntimeException unsupported(Class<?> bufferClass) {
    return ErrorKind.BUFFER.error(
        "was given a "
            + bufferClass.getTypeName()
            + " as a buffer. Pass an array of a primitive type, or an NIO buffer over an array or direct memory.");
  }

  public long bytes() {
    return region.bytes();
  }

  @Override
  public String toString() {
    return type.quantity(count);
  }
}
