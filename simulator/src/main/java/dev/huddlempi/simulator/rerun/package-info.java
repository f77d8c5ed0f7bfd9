/**
 * Internal: runs a program many times in the same JVMs. Each run gets fresh classes and the same
 * input.
 */
@NullMarked
package dev.huddlempi.simulator.rerun;

import org.jspecify.annotations.NullMarked;
