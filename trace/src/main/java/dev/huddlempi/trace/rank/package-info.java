/**
 * Records the events of a traced rank, and checks a replayed rank against its record. It runs in
 * the ranks, and never loads Chronicle Queue.
 */
@NullMarked
package dev.huddlempi.trace.rank;

import org.jspecify.annotations.NullMarked;
