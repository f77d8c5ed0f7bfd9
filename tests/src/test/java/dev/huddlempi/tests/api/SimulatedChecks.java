package dev.huddlempi.tests.api;

import java.util.stream.Stream;

/**
 * Names the checks in its code, since a simulation rewrites only the classes that main refers to.
 */
public final class SimulatedChecks {
  private SimulatedChecks() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Checklist.main(
        Stream.of(
                CollectiveChecks.class,
                TopologyChecks.class,
                WindowChecks.class,
                FileViewChecks.class,
                ValueChecks.class)
            .map(Class::getName)
            .toArray(String[]::new));
  }
}
