/**
 * MPI for one machine: what a program imports. Start at {@link dev.huddlempi.Mpi#run}, and find the
 * calls by chapter in {@link dev.huddlempi.Comm}.
 */
@NullMarked
package dev.huddlempi;

import org.jspecify.annotations.NullMarked;
