package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.jvm.Debugging;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.output.JobStreams;
import java.time.Duration;
import java.util.List;

/**
 * A job to run. Its ranks are numbered through the programs in order.
 *
 * @param timeout how long the job may run; zero for no limit
 */
public record JobSpec(
    List<Program> programs,
    JobStreams streams,
    Duration timeout,
    Debugging debugging,
    JobExtension extension) {}
