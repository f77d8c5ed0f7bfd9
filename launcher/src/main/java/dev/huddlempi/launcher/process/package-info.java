/**
 * Internal: the launcher's handles on the jobs and ranks that it has started. They say whether a
 * rank is alive and how much processor time it uses, and they end it.
 */
@NullMarked
package dev.huddlempi.launcher.process;

import org.jspecify.annotations.NullMarked;
