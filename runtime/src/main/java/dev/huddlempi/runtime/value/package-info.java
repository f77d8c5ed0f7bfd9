/**
 * Turns the values of a program into bytes and back. Numbers, strings and records of primitives
 * have short forms, and all else goes through Java serialization.
 */
@NullMarked
package dev.huddlempi.runtime.value;

import org.jspecify.annotations.NullMarked;
