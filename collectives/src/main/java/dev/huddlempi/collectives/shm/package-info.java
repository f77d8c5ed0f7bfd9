/**
 * Internal: the blocking collectives that copy through a staging area in shared memory and send no
 * messages. Each is an optional fast path for a collective that also has an algorithm on messages.
 */
@NullMarked
package dev.huddlempi.collectives.shm;

import org.jspecify.annotations.NullMarked;
