package dev.huddlempi.trace.format;

import java.io.Serializable;
import java.util.Map;

/**
 * What {@code huddle scale} needs to know of one run, in nanoseconds. The tool JVM passes it on in
 * a temporary file.
 *
 * @param time the length of the critical path
 * @param transfer the part of that path which lies within MPI calls
 * @param lines the mean time of a rank in each MPI call of the source, such as "send at A.java:3"
 */
public record RunTotals(
    long time, long meanComputing, long mostComputing, long transfer, Map<String, Long> lines)
    implements Serializable {}
