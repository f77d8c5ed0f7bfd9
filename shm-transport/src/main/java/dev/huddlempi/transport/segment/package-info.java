/**
 * The files that a job's ranks map, with the layout and control words of the segment. This package
 * uses the JDK alone, because the launcher's JVM may not allow raw memory access.
 */
@NullMarked
package dev.huddlempi.transport.segment;

import org.jspecify.annotations.NullMarked;
