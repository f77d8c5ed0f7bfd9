/**
 * Internal: the emulated cluster. It works out when each message arrives, and hands the ranks their
 * messages in order of virtual time.
 */
@NullMarked
package dev.huddlempi.simulator.network;

import org.jspecify.annotations.NullMarked;
