/**
 * Writes journals, and turns them into reports and replay plans. It runs in a JVM of its own, which
 * has the options that Chronicle Queue needs.
 */
@NullMarked
package dev.huddlempi.trace.tool;

import org.jspecify.annotations.NullMarked;
