package dev.huddlempi.junit.job;

import dev.huddlempi.launcher.jvm.JobProperties;

/**
 * The settings of a job. Tests with equal ones share its ranks.
 *
 * @param assertions whether {@code assert} is enabled where no option names a class or its package
 */
public record JobConfig(int ranks, boolean assertions, JobProperties properties) {}
