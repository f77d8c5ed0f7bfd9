/**
 * Internal: what a launcher and its ranks tell each other through the environment, the segment and
 * files. Both sides use these classes, so neither side has to depend on the other.
 */
@NullMarked
package dev.huddlempi.launcher.protocol;

import org.jspecify.annotations.NullMarked;
