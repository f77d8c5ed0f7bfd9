/** Internal: reduction operations and their kernels. */
@NullMarked
package dev.huddlempi.collectives.reduce;

import org.jspecify.annotations.NullMarked;
