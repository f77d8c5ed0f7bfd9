/**
 * Open MPI's commands: {@code mpirun}, {@code mpiexec} and {@code mpijavac}. They take Open MPI's
 * flags, and start Huddle's jobs.
 */
@NullMarked
package dev.huddlempi.cli.openmpi;

import org.jspecify.annotations.NullMarked;
