package dev.huddlempi.transport.spi;

import dev.huddlempi.transport.memory.Region;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Memory that a rank's peers can map, through {@link Link#mapSlab}. */
public interface SharedHeap {
  /** Where some memory lies in its owner's heap, and where the buffer that holds it starts. */
  record Place(int slab, int offset, int bufferOffset) {}

  /**
   * Zeroed memory in native order, which lasts as long as the buffer or any view of it. Null if
   * there is no room, or if the heap is large already and the memory does not {@code mustBeShared}.
   */
  @Nullable ByteBuffer allocate(int bytes, boolean mustBeShared);

  /** Null unless the region is one stretch of this heap. */
  @Nullable Place locate(Region region);
}
