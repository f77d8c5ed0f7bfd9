/**
 * Internal: starts, watches and ends a job. Uses the JDK alone.
 *
 * <p>Every job pays for each class that is loaded on the way to its {@code main} and back, so that
 * path has no lambdas, streams or regular expressions.
 */
@NullMarked
package dev.huddlempi.launcher;

import org.jspecify.annotations.NullMarked;
