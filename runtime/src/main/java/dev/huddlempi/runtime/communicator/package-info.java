/**
 * The state of a communicator, and what all communicators of a rank share. Operations that take
 * several messages, such as a split or a partitioned transfer, belong here too.
 */
@NullMarked
package dev.huddlempi.runtime.communicator;

import org.jspecify.annotations.NullMarked;
