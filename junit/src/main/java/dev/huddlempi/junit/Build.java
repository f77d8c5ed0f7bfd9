package dev.huddlempi.junit;

import java.util.Map;
import java.util.Optional;

/** The build's JVM, as the extensions on a rank can reach it. */
interface Build {
  /** One of JUnit's configuration parameters. */
  Optional<String> configuration(String key);

  /** Adds an entry to the report of the current test or class. */
  void publish(Map<String, String> entry);
}
