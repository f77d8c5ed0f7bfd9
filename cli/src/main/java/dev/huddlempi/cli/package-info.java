/** Internal: the {@code huddle} command. Its command line is public; these classes are not. */
@NullMarked
package dev.huddlempi.cli;

import org.jspecify.annotations.NullMarked;
