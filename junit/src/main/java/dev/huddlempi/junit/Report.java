package dev.huddlempi.junit;

import java.io.Serializable;
import java.util.Map;

/** News of a job for the build's JVM. */
sealed interface Report extends Serializable
    permits Thrown, Report.Done, Report.Entry, Report.Query, Report.Gone, Report.Ended {
  /** A rank has carried out an order; {@code clean} if it has nothing left of it. */
  record Done(boolean clean) implements Report {}

  /** What a rank has published for the report. */
  record Entry(Map<String, String> values) implements Report {}

  /** A rank waits for a configuration parameter, which comes as an array of at most one value. */
  record Query(String key) implements Report {}

  /** A rank's connection has closed. */
  record Gone() implements Report {}

  /** All ranks have ended. */
  record Ended(int status) implements Report {}
}
