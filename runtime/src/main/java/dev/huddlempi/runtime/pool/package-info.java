/**
 * The master's side of a task pool: it queues encoded tasks, hands each to an idle worker, and
 * completes their futures. How a task reaches its worker is left to the API.
 */
@NullMarked
package dev.huddlempi.runtime.pool;

import org.jspecify.annotations.NullMarked;
