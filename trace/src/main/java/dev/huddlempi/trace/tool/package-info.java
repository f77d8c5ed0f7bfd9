/** What runs in a JVM of its own, with Chronicle Queue: it writes and reads journals. Internal. */
@NullMarked
package dev.huddlempi.trace.tool;

import org.jspecify.annotations.NullMarked;
