/**
 * Internal: what Huddle's own modules share beyond the public API. It may change in any release.
 */
@NullMarked
package dev.huddlempi.internal;

import org.jspecify.annotations.NullMarked;
