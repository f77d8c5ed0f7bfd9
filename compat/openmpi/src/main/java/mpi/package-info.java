/**
 * The Open MPI dialect: the classes of Open MPI's Java bindings, in which a method means what the
 * MPI function of similar name means. They only translate arguments and errors, and leave the work
 * to {@link dev.huddlempi}.
 */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
