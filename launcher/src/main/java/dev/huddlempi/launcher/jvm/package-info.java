/**
 * Internal: describes the programs of a job, and builds the command lines of their JVMs. It also
 * reads {@code java} command lines, jar manifests and the {@code huddle.*} properties.
 */
@NullMarked
package dev.huddlempi.launcher.jvm;

import org.jspecify.annotations.NullMarked;
