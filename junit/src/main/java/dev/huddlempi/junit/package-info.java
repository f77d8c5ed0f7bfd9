/**
 * Runs JUnit 5 tests on several ranks: see {@link dev.huddlempi.junit.MpiTest}. The subpackages are
 * internal.
 */
@NullMarked
package dev.huddlempi.junit;

import org.jspecify.annotations.NullMarked;
