/**
 * Internal: reduction operations, and the loops that combine two vectors. Nothing here communicates
 * with another rank.
 */
@NullMarked
package dev.huddlempi.collectives.reduce;

import org.jspecify.annotations.NullMarked;
