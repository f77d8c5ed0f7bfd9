/** Internal: what the engine needs from whatever carries its frames to other ranks. */
@NullMarked
package dev.huddlempi.transport.link;

import org.jspecify.annotations.NullMarked;
