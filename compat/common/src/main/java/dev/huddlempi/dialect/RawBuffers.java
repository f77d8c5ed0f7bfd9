package dev.huddlempi.dialect;

import static dev.huddlempi.dialect.Extensions.API;

import dev.huddlempi.Buf;
import dev.huddlempi.Datatype;
import dev.huddlempi.runtime.bootstrap.RankRuntime;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.datatype.Overlap;
import dev.huddlempi.runtime.datatype.TypeMap;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.memory.SharedHeap;
import dev.huddlempi.transport.unsafe.Addresses;
import dev.huddlempi.transport.unsafe.NioBuffers;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** Views of the untyped buffers that both dialects take: primitive arrays and NIO buffers. */
public final class RawBuffers {
  private RawBuffers() {}

  /**
   * Lays items of a type over a primitive array, or over an NIO buffer from index 0 to its
   * capacity. Only the bounds are checked; below index 0 they are those of the array or buffer that
   * a slice was cut from. Null serves for a count of 0.
   */
  public static Buf view(@Nullable Object buffer, long originBytes, long count, Datatype type) {
    long bytes = API.mapOf(type).denseBytes(count);
    long address = Addresses.ofRange(buffer, originBytes, bytes);
    return address != Addresses.NONE
        ? API.wrap(Regions.ofRange(buffer, address, bytes), type, count, false)
        : API.wrap(
            select(buffer, originBytes, count, API.mapOf(type)),
            type,
            count,
            buffer instanceof Buffer nio && nio.isReadOnly());
  }

  private static Region select(
      @Nullable Object buffer, long originBytes, long count, TypeMap type) {
    if (buffer instanceof Buffer slice) {
      Region memory = TypedRegion.memoryOf(slice);
      // Negative strides and displacements reach back from a slice into what it was cut from.
      long before =
          originBytes < 0 || type.layout.low() < 0 || type.extent < 0
              ? bytesBefore(slice, memory)
              : 0;
      return type.select(
          memory.slice(-before, before + memory.bytes()), count, before + originBytes);
    }
    if (buffer == null && count > 0) {
      throw ErrorKind.BUFFER.error("was given null for a buffer of " + count + " items.");
    }
    if (buffer != null && Addresses.bytesOf(buffer) < 0) {
      throw TypedRegion.unsupported(buffer.getClass());
    }
    return type.select(
        buffer == null ? Regions.EMPTY : Regions.ofArray(buffer), count, originBytes);
  }

  private static long bytesBefore(Buffer slice, Region memory) {
    // In the shared heap, the JDK's parent is a whole slab, which holds other buffers too.
    SharedHeap.Place place = RankRuntime.running().process.heap().locate(memory);
    return place == null ? NioBuffers.bytesBefore(slice) : place.offset() - place.bufferOffset();
  }

  /** Where direct memory starts; 0 for any other. */
  public static long address(Buf buf) {
    return API.regionOf(buf).nativeAddress();
  }

  /** A private copy of the data, with the same type and count. */
  public static Buf snapshot(Buf buf) {
    return API.wrap(API.regionOf(buf).snapshot(), buf.type(), buf.count(), false);
  }

  /** What a call sends, or a {@link #snapshot} of it if the call may receive into those bytes. */
  public static Buf unaliased(Buf sent, Buf... rooms) {
    Region data = API.regionOf(sent);
    boolean mayOverlap = false;
    for (Buf buf : rooms) {
      Region room = API.regionOf(buf);
      // For data with gaps, a copy costs less than a comparison of the pieces.
      boolean simple = data.isContiguous() && room.isContiguous();
      boolean overlaps =
          (simple || Checking.ON) && Overlap.between(data.footprint(), room.footprint());
      if (overlaps) {
        Extensions.tolerate(
            "sends from memory that it also receives into. Use two buffers, or the form of the call that takes one.");
      }
      mayOverlap |= overlaps || !simple;
    }
    return mayOverlap ? snapshot(sent) : sent;
  }
}
