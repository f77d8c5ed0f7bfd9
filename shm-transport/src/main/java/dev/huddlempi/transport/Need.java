package dev.huddlempi.transport;

import dev.huddlempi.transport.segment.Whereabouts;

/**
 * Something that a waiting rank needs a peer to do.
 *
 * @param peer a number in the channel, or {@link Channel#ANY}
 * @param tag for a collective, its sequence number
 * @param collective the collective with its arguments, or empty
 */
public record Need(Whereabouts.Verb verb, Channel channel, int peer, int tag, String collective) {}
