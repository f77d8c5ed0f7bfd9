/**
 * Internal: the collective algorithms on messages, one a file, with the cost on p ranks in its
 * header. A new one is a class with a static method on {@code Steps}, which {@code
 * AlgorithmSelector} calls.
 */
@NullMarked
package dev.huddlempi.collectives.message;

import org.jspecify.annotations.NullMarked;
