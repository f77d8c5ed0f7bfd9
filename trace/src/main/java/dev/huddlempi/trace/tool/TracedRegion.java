package dev.huddlempi.trace.tool;

/**
 * One pass of a thread through a region that the program has named.
 *
 * @param depth how many regions enclose it
 */
record TracedRegion(
    TracedCall.RankThread thread, String name, int depth, long start, long end, long mpiNanos) {}
