/**
 * Internal: the steps that algorithms on messages are written in, which a blocking call performs at
 * once and a nonblocking call records in a schedule. The signature that detects mismatched calls is
 * here too.
 */
@NullMarked
package dev.huddlempi.collectives.schedule;

import org.jspecify.annotations.NullMarked;
