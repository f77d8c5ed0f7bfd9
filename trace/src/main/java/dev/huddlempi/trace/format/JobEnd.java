package dev.huddlempi.trace.format;

import java.io.Serializable;
import java.util.List;

/**
 * How a job ended. The launcher sends this to the journal's writer, which records it last.
 *
 * @param nanos the time of the end, counted like those of the events
 * @param cycle in a deadlock, ranks that each wait for the next
 */
public record JobEnd(long nanos, int status, String report, List<Integer> cycle)
    implements Serializable {}
