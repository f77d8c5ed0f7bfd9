/**
 * What both dialects need from the runtime, beyond the public API. Programs do not use it, and it
 * may change in any release.
 */
@NullMarked
package dev.huddlempi.dialect;

import org.jspecify.annotations.NullMarked;
