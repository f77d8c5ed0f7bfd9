/** The JSON report of a run, which the launcher's JVM writes. docs/report.md has its schema. */
@NullMarked
package dev.huddlempi.trace.report;

import org.jspecify.annotations.NullMarked;
