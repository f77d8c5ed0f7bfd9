/**
 * The program that the ranks of a test run. A rank has no JUnit engine, so this code repeats
 * JUnit's life cycle of classes, methods and extensions.
 */
@NullMarked
package dev.huddlempi.junit.rank;

import org.jspecify.annotations.NullMarked;
