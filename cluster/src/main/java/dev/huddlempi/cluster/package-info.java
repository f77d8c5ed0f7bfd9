/** Carries Huddle's frames over a site's native MPI. Internal. */
@NullMarked
package dev.huddlempi.cluster;

import org.jspecify.annotations.NullMarked;
