/**
 * Where the bytes of a message lie in a program's memory or its shared heap, and how they are
 * copied. A Layout describes a pattern of bytes, and a Region lays one over arrays or buffers.
 */
@NullMarked
package dev.huddlempi.transport.memory;

import org.jspecify.annotations.NullMarked;
