/**
 * The rank's side of deadlock detection, which tells the launcher whether this rank is blocked and
 * on what. The launcher's DeadlockDetector decides from all ranks' answers.
 */
@NullMarked
package dev.huddlempi.runtime.deadlock;

import org.jspecify.annotations.NullMarked;
