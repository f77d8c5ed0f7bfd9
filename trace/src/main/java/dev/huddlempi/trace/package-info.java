/** What the launcher does to trace or replay a job. Internal. */
@NullMarked
package dev.huddlempi.trace;

import org.jspecify.annotations.NullMarked;
