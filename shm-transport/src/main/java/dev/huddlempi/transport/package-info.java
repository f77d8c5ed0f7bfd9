/**
 * Internal: moves and matches messages. One thread at a time owns an {@link
 * dev.huddlempi.transport.Endpoint}, and everything here but its public entry points assumes that
 * the caller is that thread.
 */
@NullMarked
package dev.huddlempi.transport;

import org.jspecify.annotations.NullMarked;
