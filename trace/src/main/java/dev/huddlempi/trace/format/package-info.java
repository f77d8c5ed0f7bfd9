/**
 * The layouts of a journal, its events and a replay's files. The launcher, the ranks and the tool
 * JVM share them, so none uses Chronicle Queue.
 */
@NullMarked
package dev.huddlempi.trace.format;

import org.jspecify.annotations.NullMarked;
