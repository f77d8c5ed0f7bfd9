/**
 * Internal: a rank's side of the scheduler. It holds back each choice, reports the options, and
 * follows the coordinator's decision.
 */
@NullMarked
package dev.huddlempi.simulator.rank;

import org.jspecify.annotations.NullMarked;
