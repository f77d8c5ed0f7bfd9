/**
 * MPI as Open MPI's Java bindings spell it. A method means what the MPI function of similar name
 * means. These classes translate arguments and errors, and leave the rest to {@link dev.huddlempi}.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
