/**
 * Internal: the code that runs inside a rank, from {@link dev.huddlempi.launcher.rank.RankMain} to
 * the program's {@code main} and on to the rank's end. The rest of Huddle sees it through {@link
 * dev.huddlempi.launcher.rank.RankProcess}.
 */
@NullMarked
package dev.huddlempi.launcher.rank;

import org.jspecify.annotations.NullMarked;
