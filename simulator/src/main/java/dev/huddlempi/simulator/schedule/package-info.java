/**
 * Internal: the coordinator, which drives one run in a given order. It also finds the choices that
 * a later sender or request could have changed.
 */
@NullMarked
package dev.huddlempi.simulator.schedule;

import org.jspecify.annotations.NullMarked;
