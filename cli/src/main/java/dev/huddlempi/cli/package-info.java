/**
 * The {@code huddle} command, with one class for each subcommand. Its command line is public, but
 * these classes are not.
 */
@NullMarked
package dev.huddlempi.cli;

import org.jspecify.annotations.NullMarked;
