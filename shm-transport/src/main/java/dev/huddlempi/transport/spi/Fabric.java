package dev.huddlempi.transport.spi;

import dev.huddlempi.transport.memory.SharedHeap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rank's connection to its job.
 *
 * @param links one to each rank of the job, itself included
 * @param activeSenders null if every link has to be polled
 * @param callerDoorbell for a thread that is blocked in a call
 * @param progressDoorbell for the progress thread
 * @param foreignLinks null if the job can reach no other
 * @param stagingBuffers how many staging buffers this rank has for collectives in shared memory
 */
public record Fabric(
    int rank,
    List<Link> links,
    @Nullable ActiveSenders activeSenders,
    Doorbell callerDoorbell,
    Doorbell progressDoorbell,
    SharedHeap heap,
    @Nullable ForeignLinks foreignLinks,
    CpuLoad load,
    int stagingBuffers) {}
