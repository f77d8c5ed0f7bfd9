/**
 * Starts and reuses the jobs that run tests, and sends them their commands. This code runs in the
 * build's JVM, beside JUnit's engine.
 */
@NullMarked
package dev.huddlempi.junit.job;

import org.jspecify.annotations.NullMarked;
