/**
 * Makes the class data sharing (CDS) archives that shorten the start of the launcher and the ranks.
 * It runs in a JVM of its own, which {@code bin/huddle} starts.
 */
@NullMarked
package dev.huddlempi.cli.archive;

import org.jspecify.annotations.NullMarked;
