package dev.huddlempi.transport.link;

import java.util.List;

/**
 * A rank's connection to its job.
 *
 * @param links one to each rank of the job, itself included
 * @param ranksOutnumberCores whether a waiting rank keeps another from running
 * @param boardEntries how many board entries this rank may hand out
 */
public record Fabric(
    int rank,
    List<Link> links,
    Doorbell doorbell,
    SharedHeap heap,
    Bridges bridges,
    boolean ranksOutnumberCores,
    int boardEntries) {}
