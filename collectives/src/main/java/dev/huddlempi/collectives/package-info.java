/**
 * Internal: the entry to the collectives, where {@link AlgorithmSelector} chooses the algorithm for
 * a call and a {@link Team} of ranks runs it. The algorithms themselves are in {@code message} and
 * {@code shm}.
 */
@NullMarked
package dev.huddlempi.collectives;

import org.jspecify.annotations.NullMarked;
