package dev.huddlempi.launcher.spawn;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.launcher.platform.RankStatusFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a rank can find out about the user's other jobs, each known by its directory. */
public final class OtherJobs {
  private OtherJobs() {}

  /** Whether one launcher runs both jobs, and so includes both in its search for a deadlock. */
  public static boolean shareLauncher(Path job, Path ownJob) {
    return JobDirectory.initialJobName(job).equals(JobDirectory.initialJobName(ownJob));
  }

  /**
   * Whether a directory is that of a job of this user whose launcher is alive. Only one thread of a
   * JVM may try a file's lock at a time, so this is synchronized, and it never opens the rank's own
   * status file, which another thread polls.
   */
  public static synchronized boolean isRunning(Path job, Path ownJob) {
    try {
      if (!JobDirectory.isOfSameUser(job, ownJob)) {
        return false;
      }
      if (Files.isSameFile(job, ownJob)) {
        return true;
      }
      try (RankStatusFile statusFile = new RankStatusFile(job)) {
        return statusFile.isLauncherAlive();
      }
    } catch (IOException ended) {
      return false;
    }
  }

  /** The user's running jobs that have a file of this name. */
  public static List<Path> withFile(String fileName, Path ownJob) {
    Set<Path> parents = new LinkedHashSet<>(JobDirectory.usualParents());
    parents.add(requireNonNull(ownJob.getParent()));
    Map<String, Path> jobs = new TreeMap<>();
    for (Path parent : parents) {
      for (String name : JobDirectory.names(parent)) {
        if (JobDirectory.isJobName(name)
            && Files.exists(parent.resolve(name).resolve(fileName))
            && isRunning(parent.resolve(name), ownJob)) {
          // Jobs are keyed by name, since two parents may be one directory.
          jobs.put(name, parent.resolve(name));
        }
      }
    }
    return List.copyOf(jobs.values());
  }
}
