/**
 * MPI-IO: file views, file pointers, and independent and two-phase access. A collective call that
 * fails at one rank fails at all.
 */
@NullMarked
package dev.huddlempi.runtime.io;

import org.jspecify.annotations.NullMarked;
