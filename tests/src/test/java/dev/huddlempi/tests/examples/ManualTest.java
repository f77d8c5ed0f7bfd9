package dev.huddlempi.tests.examples;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
  @Test
  void allCodeRuns(@TempDir Path temporary) throws IOException {
    new ManualCode(Launch.ROOT, Workspace.in(temporary), List.of()).assertRuns();
  }
}
