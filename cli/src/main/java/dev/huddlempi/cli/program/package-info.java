/**
 * Finds the program that a command line names, and compiles it if it is a source file. It also
 * works out which of the three APIs the program uses.
 */
@NullMarked
package dev.huddlempi.cli.program;

import org.jspecify.annotations.NullMarked;
