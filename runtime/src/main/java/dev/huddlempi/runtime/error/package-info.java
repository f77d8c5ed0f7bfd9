/**
 * How the runtime raises MPI's errors, and ends a job. Every message names the rank, the call and
 * the program's source line.
 */
@NullMarked
package dev.huddlempi.runtime.error;

import org.jspecify.annotations.NullMarked;
