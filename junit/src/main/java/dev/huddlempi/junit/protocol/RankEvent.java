package dev.huddlempi.junit.protocol;

import java.io.Serializable;
import java.util.Map;

/** What the build's JVM learns from a job's ranks or its launcher. */
public sealed interface RankEvent extends Serializable
    permits RankFailure,
        RankEvent.Done,
        RankEvent.ReportEntry,
        RankEvent.ConfigurationQuery,
        RankEvent.Disconnected,
        RankEvent.JobEnded {
  /** A rank has finished a command. It is {@code clean} if it can be reused for another test. */
  record Done(boolean clean) implements RankEvent {}

  /** A rank has published an entry for JUnit's report. */
  record ReportEntry(Map<String, String> values) implements RankEvent {}

  /** A rank asks for one of JUnit's configuration parameters. The answer is a string or null. */
  record ConfigurationQuery(String key) implements RankEvent {}

  /** A rank's connection has closed. */
  record Disconnected() implements RankEvent {}

  /** All ranks have ended. */
  record JobEnded() implements RankEvent {}
}
