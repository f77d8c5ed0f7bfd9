/**
 * Internal: how the ranks of a scheduled job and their coordinator talk. That is one mapped file,
 * and the events that ranks write to it.
 */
@NullMarked
package dev.huddlempi.simulator.protocol;

import org.jspecify.annotations.NullMarked;
