/**
 * The layout of the shared-memory file that all ranks of a job map, and its control words. This
 * package uses the JDK alone, because the launcher's JVM may not allow raw memory access.
 */
@NullMarked
package dev.huddlempi.transport.segment;

import org.jspecify.annotations.NullMarked;
