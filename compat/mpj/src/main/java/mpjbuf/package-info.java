/**
 * MPJ Express's buffers of packed data. Programs fill and read them directly or with Pack and
 * Unpack, and send them as {@code MPI.PACKED}.
 */
@NullMarked
package mpjbuf;

import org.jspecify.annotations.NullMarked;
