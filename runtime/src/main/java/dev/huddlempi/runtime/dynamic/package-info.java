/**
 * Dynamic processes: spawn, ports, published names, and the links to other jobs. The files through
 * which jobs find each other are defined in the launcher.
 */
@NullMarked
package dev.huddlempi.runtime.dynamic;

import org.jspecify.annotations.NullMarked;
