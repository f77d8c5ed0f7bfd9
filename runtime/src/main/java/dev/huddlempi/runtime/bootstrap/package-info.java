/**
 * Init and Finalize: how a JVM joins its job as a rank, and leaves it. The dialects' way from a
 * public handle to the state behind it is declared here too.
 */
@NullMarked
package dev.huddlempi.runtime.bootstrap;

import org.jspecify.annotations.NullMarked;
