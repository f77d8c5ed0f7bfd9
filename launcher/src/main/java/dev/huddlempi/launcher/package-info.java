/**
 * Internal: the launcher, which starts, monitors and ends a job with the JDK alone; its entry point
 * is {@link dev.huddlempi.launcher.job.Job}, and this package holds only what its subpackages
 * share. Every job pays for each class that is loaded on the way to its {@code main} and back, so
 * the code on that path avoids lambdas, streams and regular expressions.
 */
@NullMarked
package dev.huddlempi.launcher;

import org.jspecify.annotations.NullMarked;
