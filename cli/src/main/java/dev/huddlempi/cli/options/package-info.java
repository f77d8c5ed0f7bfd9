/** Declares and reads the options that several commands share. It knows none of the commands. */
@NullMarked
package dev.huddlempi.cli.options;

import org.jspecify.annotations.NullMarked;
