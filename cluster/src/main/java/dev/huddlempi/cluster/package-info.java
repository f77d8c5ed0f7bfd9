/**
 * Carries Huddle's frames between hosts over a cluster's native MPI library. It calls that library
 * through the foreign function API of Java 22.
 */
@NullMarked
package dev.huddlempi.cluster;

import org.jspecify.annotations.NullMarked;
