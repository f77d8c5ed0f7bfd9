/**
 * The launcher's part in tracing or replaying a job. It instruments the job's classes, and starts
 * the JVMs that write and read the journal.
 */
@NullMarked
package dev.huddlempi.trace;

import org.jspecify.annotations.NullMarked;
