/**
 * Internal: the launcher's side of deadlock detection. {@link
 * dev.huddlempi.launcher.deadlock.DeadlockDetector} decides whether the ranks are deadlocked, and
 * the other classes explain it to the user.
 */
@NullMarked
package dev.huddlempi.launcher.deadlock;

import org.jspecify.annotations.NullMarked;
