/**
 * Internal: where a message's bytes lie, and how they are copied. The only package that addresses
 * the Java heap as raw memory, by a base object and an offset.
 */
@NullMarked
package dev.huddlempi.transport.memory;

import org.jspecify.annotations.NullMarked;
