/**
 * The superclasses of {@code mpi.Status} and {@code mpi.MPIException}. They are here because
 * programs compiled against MPJ Express link to them under these names.
 */
@NullMarked
package mpjdev;

import org.jspecify.annotations.NullMarked;
