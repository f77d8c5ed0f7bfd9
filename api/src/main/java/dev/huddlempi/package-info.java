/** MPI for one machine. A program starts at {@link dev.huddlempi.Mpi#run}. */
@NullMarked
package dev.huddlempi;

import org.jspecify.annotations.NullMarked;
