/**
 * The commands and events that pass between the build's JVM, where JUnit runs, and the ranks of a
 * test. The few helpers that both sides need are here too.
 */
@NullMarked
package dev.huddlempi.junit.protocol;

import org.jspecify.annotations.NullMarked;
