/**
 * Internal: the search through all orders of a program. It decides which order runs next, and gives
 * the verdict.
 */
@NullMarked
package dev.huddlempi.simulator.explore;

import org.jspecify.annotations.NullMarked;
