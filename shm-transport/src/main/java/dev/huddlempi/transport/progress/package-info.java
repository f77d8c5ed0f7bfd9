/**
 * A rank's endpoint and its channels, which drive the protocol and wait for it. The lock, the way
 * of waiting and the progress thread belong here.
 */
@NullMarked
package dev.huddlempi.transport.progress;

import org.jspecify.annotations.NullMarked;
