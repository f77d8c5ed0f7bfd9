/** Internal: the link between ranks that map one segment. */
@NullMarked
package dev.huddlempi.transport.shm;

import org.jspecify.annotations.NullMarked;
