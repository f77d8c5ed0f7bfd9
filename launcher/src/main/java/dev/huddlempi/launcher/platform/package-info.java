/**
 * Internal: what the launcher needs from the operating system, and where systems differ. That is
 * the job's directory, the file lock that shows whether a launcher is alive, exit statuses and the
 * search for child processes.
 */
@NullMarked
package dev.huddlempi.launcher.platform;

import org.jspecify.annotations.NullMarked;
