/**
 * The MPJ Express dialect: the classes of MPJ Express 0.44's package {@code mpi}. They only
 * translate arguments and errors, and leave the work to {@link dev.huddlempi}.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
