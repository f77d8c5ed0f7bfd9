/**
 * The checks of {@code --check}, which find mistakes that an ordinary run lets pass. Every call
 * into this package is behind the constant {@code Checking.ON}.
 */
@NullMarked
package dev.huddlempi.runtime.check;

import org.jspecify.annotations.NullMarked;
