/**
 * Internal: a rank's side of a simulation. It keeps the rank's virtual clock, and withholds each
 * message until it is due.
 */
@NullMarked
package dev.huddlempi.simulator.time;

import org.jspecify.annotations.NullMarked;
