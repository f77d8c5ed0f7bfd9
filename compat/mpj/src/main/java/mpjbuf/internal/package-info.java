/** Internal: what packages mpi and mpjbuf share. It may change in any release. */
@NullMarked
package mpjbuf.internal;

import org.jspecify.annotations.NullMarked;
