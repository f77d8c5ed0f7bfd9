/**
 * The point-to-point protocol: matching, eager and rendezvous transfers, and flow control. Nothing
 * here waits or locks, and every caller holds the endpoint's lock.
 */
@NullMarked
package dev.huddlempi.transport.protocol;

import org.jspecify.annotations.NullMarked;
