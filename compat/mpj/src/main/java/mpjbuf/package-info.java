/** MPJ Express's buffers of packed data. */
@NullMarked
package mpjbuf;

import org.jspecify.annotations.NullMarked;
