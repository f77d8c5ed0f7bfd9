/** MPJ Express's launcher, under the name that IDE set-ups and build files use. */
@NullMarked
package runtime.starter;

import org.jspecify.annotations.NullMarked;
