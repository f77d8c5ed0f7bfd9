/** What a traced rank runs. It never loads Chronicle Queue. Internal. */
@NullMarked
package dev.huddlempi.trace.rank;

import org.jspecify.annotations.NullMarked;
