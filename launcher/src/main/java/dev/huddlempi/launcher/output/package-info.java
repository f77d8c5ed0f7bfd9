/**
 * Internal: forwards the ranks' output to the launcher's streams and to files. Lines stay whole,
 * and leave in the order in which the ranks wrote them.
 */
@NullMarked
package dev.huddlempi.launcher.output;

import org.jspecify.annotations.NullMarked;
