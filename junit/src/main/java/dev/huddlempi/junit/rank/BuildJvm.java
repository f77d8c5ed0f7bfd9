package dev.huddlempi.junit.rank;

import java.util.Map;
import java.util.Optional;

/** What the extensions on a rank can ask of the build's JVM. */
interface BuildJvm {
  /** One of JUnit's configuration parameters. */
  Optional<String> configuration(String key);

  /** Adds an entry to the report of the current test or class. */
  void publish(Map<String, String> entry);
}
