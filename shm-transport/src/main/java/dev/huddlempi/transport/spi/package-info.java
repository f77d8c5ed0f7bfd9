/**
 * What a carrier of frames must offer to the protocol, and the fast paths that it may offer. The
 * shared-memory rings implement it, and so does the link over a native MPI.
 */
@NullMarked
package dev.huddlempi.transport.spi;

import org.jspecify.annotations.NullMarked;
