/** Internal: collective algorithms over any ordered list of ranks. */
@NullMarked
package dev.huddlempi.collectives;

import org.jspecify.annotations.NullMarked;
