/**
 * Internal: all that differs between Linux, macOS and Windows, so that no other package asks which
 * system it runs on. That is the job's directory and its lock, command lines, encodings, and the
 * search for programs and child processes.
 */
@NullMarked
package dev.huddlempi.launcher.platform;

import org.jspecify.annotations.NullMarked;
