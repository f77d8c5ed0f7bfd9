/** Internal: the program that the ranks of {@code huddle bench} run. */
@NullMarked
package dev.huddlempi.cli.bench;

import org.jspecify.annotations.NullMarked;
