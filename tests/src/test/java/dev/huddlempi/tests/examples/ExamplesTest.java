package dev.huddlempi.tests.examples;

import dev.huddlempi.tests.harness.Launch;

/** Runs today's examples from source. A test of an example that is not released yet goes here. */
class ExamplesTest extends ExampleChecks {
  @Override
  Launch example(String name, int ranks) {
    return Launch.source("examples/" + name + ".java").ranks(ranks);
  }
}
