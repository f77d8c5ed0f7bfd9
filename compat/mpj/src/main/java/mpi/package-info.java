/** MPI as MPJ Express 0.44 spells it. These classes translate arguments for Huddle's own API. */
@NullMarked
package mpi;

import org.jspecify.annotations.NullMarked;
