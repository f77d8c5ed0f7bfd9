/**
 * One-sided communication: the memory of windows, their epochs, and the accesses. An access reaches
 * its target directly through shared memory, or else by messages.
 */
@NullMarked
package dev.huddlempi.runtime.rma;

import org.jspecify.annotations.NullMarked;
