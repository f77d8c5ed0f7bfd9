package dev.huddlempi.transport.protocol;

import dev.huddlempi.transport.segment.AwaitedAction;

/**
 * What a waiting rank needs one peer to do. Deadlock reports are made from these.
 *
 * @param peer a number in the context, or {@link MatchingContext#ANY}
 * @param tag for a collective, its sequence number
 * @param collective the collective with its arguments, or empty
 */
public record WaitDependency(
    AwaitedAction action, MatchingContext channel, int peer, int tag, String collective) {}
