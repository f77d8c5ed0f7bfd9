/**
 * The link between ranks on one host: Agrona rings, chunks for large payloads, doorbells and the
 * shared heap. All of it lives in memory-mapped files of the job's directory.
 */
@NullMarked
package dev.huddlempi.transport.shm;

import org.jspecify.annotations.NullMarked;
