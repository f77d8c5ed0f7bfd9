/**
 * Internal: the job segment's layout and its control words. Uses the JDK alone, because the
 * launcher also runs in JVMs that do not open their internals to Agrona.
 */
@NullMarked
package dev.huddlempi.transport.segment;

import org.jspecify.annotations.NullMarked;
