package dev.huddlempi.simulator.rerun;

import dev.huddlempi.launcher.platform.Encodings;
import dev.huddlempi.simulator.protocol.ControlFile;
import dev.huddlempi.simulator.protocol.Event;
import dev.huddlempi.simulator.protocol.RankControl;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;

/** A rank's standard output while it is explored. It goes to the coordinator, to be compared. */
final class ReportedOutput extends OutputStream {
  private ReportedOutput() {}

  static PrintStream printer() {
    return new PrintStream(
        new BufferedOutputStream(new ReportedOutput()), true, Encodings.of(Encodings.STDOUT));
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    for (int start = offset; start < offset + length; start += ControlFile.EVENT_LIMIT) {
      int end = Math.min(offset + length, start + ControlFile.EVENT_LIMIT);
      RankControl.tell(Event.Type.PRINTED, Arrays.copyOfRange(bytes, start, end));
    }
  }
}
