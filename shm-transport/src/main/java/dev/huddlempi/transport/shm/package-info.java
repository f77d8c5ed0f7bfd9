/**
 * The link between ranks on one host: Agrona rings, chunks for large payloads, and doorbells. All
 * of it lives in memory-mapped files of the job's directory.
 */
@NullMarked
package dev.huddlempi.transport.shm;

import org.jspecify.annotations.NullMarked;
