/**
 * The programs that the ranks of {@code huddle bench} run, and the sample job. They are the only
 * part of this module that uses Huddle's API.
 */
@NullMarked
package dev.huddlempi.cli.bench;

import org.jspecify.annotations.NullMarked;
