/**
 * Internal: runs a job from its start to its exit status, together with the jobs that it spawns.
 * {@link dev.huddlempi.launcher.job.Job} is the entry point, and {@code JobMonitor} holds the
 * launcher's main loop.
 */
@NullMarked
package dev.huddlempi.launcher.job;

import org.jspecify.annotations.NullMarked;
