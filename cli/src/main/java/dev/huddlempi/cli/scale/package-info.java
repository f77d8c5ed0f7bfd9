/** The table, the CSV file and the plot of {@code huddle scale}. */
@NullMarked
package dev.huddlempi.cli.scale;

import org.jspecify.annotations.NullMarked;
