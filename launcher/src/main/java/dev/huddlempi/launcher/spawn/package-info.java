/**
 * Internal: how a rank reaches another job for spawn, accept and connect. Requests and replies are
 * files in the jobs' directories.
 */
@NullMarked
package dev.huddlempi.launcher.spawn;

import org.jspecify.annotations.NullMarked;
