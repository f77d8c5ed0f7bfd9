package dev.huddlempi.transport.unsafe;

import dev.huddlempi.agrona.BufferUtil;
import dev.huddlempi.agrona.UnsafeApi;
import java.nio.ByteBuffer;

/**
 * Unchecked loads and stores at native addresses. The volatile and atomic ones order memory between
 * processes as they do between threads. A compiler hint has all of them inlined.
 */
public final class NativeMemory {
  private NativeMemory() {}

  /** The address is valid for as long as the direct buffer is reachable. */
  public static long addressOf(ByteBuffer direct) {
    return BufferUtil.address(direct);
  }

  /** Memory that is never freed. */
  public static long allocate(long bytes) {
    return UnsafeApi.allocateMemory(bytes);
  }

  public static int getInt(long address) {
    return UnsafeApi.getInt(null, address);
  }

  public static long getLong(long address) {
    return UnsafeApi.getLong(null, address);
  }

  public static void putInt(long address, int value) {
    UnsafeApi.putInt(null, address, value);
  }

  public static void putLong(long address, long value) {
    UnsafeApi.putLong(null, address, value);
  }

  public static int getIntVolatile(long address) {
    return UnsafeApi.getIntVolatile(null, address);
  }

  public static long getLongVolatile(long address) {
    return UnsafeApi.getLongVolatile(null, address);
  }

  public static void putIntVolatile(long address, int value) {
    UnsafeApi.putIntVolatile(null, address, value);
  }

  public static void putLongVolatile(long address, long value) {
    UnsafeApi.putLongVolatile(null, address, value);
  }

  public static boolean compareAndSetInt(long address, int expected, int value) {
    return UnsafeApi.compareAndSetInt(null, address, expected, value);
  }

  public static int getAndAddInt(long address, int change) {
    return UnsafeApi.getAndAddInt(null, address, change);
  }

  public static int getAndBitwiseOrInt(long address, int mask) {
    return UnsafeApi.getAndBitwiseOrInt(null, address, mask);
  }

  public static int getAndBitwiseAndInt(long address, int mask) {
    return UnsafeApi.getAndBitwiseAndInt(null, address, mask);
  }
}
