/**
 * Raw access to native memory, and to the insides of the JDK's arrays, buffers and arenas. No other
 * package calls Unsafe, so a move to MemorySegment starts and ends here.
 */
@NullMarked
package dev.huddlempi.transport.unsafe;

import org.jspecify.annotations.NullMarked;
