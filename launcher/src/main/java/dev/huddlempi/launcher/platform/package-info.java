/**
 * Internal: what the launcher needs from the operating system, where systems differ. That is the
 * job's directory, the file lock that shows whether a launcher is alive, and the search for child
 * processes.
 */
@NullMarked
package dev.huddlempi.launcher.platform;

import org.jspecify.annotations.NullMarked;
