/**
 * Internal: the launcher's handles on the jobs and ranks that it has started. They feed a rank its
 * input, say whether it is alive and how much processor time it uses, and end it.
 */
@NullMarked
package dev.huddlempi.launcher.process;

import org.jspecify.annotations.NullMarked;
