package dev.huddlempi.simulator.schedule;

import dev.huddlempi.launcher.platform.Encodings;
import java.io.ByteArrayOutputStream;
import java.util.zip.CRC32C;

/** Collects what one rank prints in one run. */
final class RankOutput {
  private static final int KEPT_BYTES = 1 << 20;

  private final ByteArrayOutputStream start = new ByteArrayOutputStream();
  private final CRC32C checksum = new CRC32C();

  void add(byte[] bytes) {
    start.write(bytes, 0, Math.min(bytes.length, KEPT_BYTES - start.size()));
    checksum.update(bytes);
  }

  Run.Output result() {
    return new Run.Output(start.toString(Encodings.of(Encodings.STDOUT)), checksum.getValue());
  }
}
