package dev.huddlempi.junit;

import dev.huddlempi.launcher.JobProperties;

/**
 * What two tests must agree on to share a job.
 *
 * @param assertions whether {@code assert} is enabled where no option names a class or its package
 */
record Setting(int ranks, boolean assertions, JobProperties properties) {}
