/**
 * Internal: forwards the ranks' output to the launcher's streams and to files, in whole lines and
 * in the order of writing. It also copies the launcher's input to the ranks.
 */
@NullMarked
package dev.huddlempi.launcher.output;

import org.jspecify.annotations.NullMarked;
