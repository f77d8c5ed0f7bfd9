package dev.huddlempi.junit.job;

import dev.huddlempi.launcher.jvm.JobProperties;

/**
 * The settings of a job. Tests with equal ones share its ranks.
 *
 * @param assertions whether {@code assert} is enabled where no option names a class or its package
 * @param scheduled whether a scheduler makes the choices that are otherwise left to timing
 */
public record JobConfig(
    int ranks, boolean assertions, boolean scheduled, JobProperties properties) {}
