package dev.huddlempi.launcher.process;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Copies the launcher's standard input to every rank, at the pace of the slowest. */
public final class InputTee extends Thread {
  private static final int BUFFER_BYTES = 8 * 1024;

  private final List<OutputStream> inputs = new ArrayList<>();

  public InputTee(List<RunningRank> ranks) {
    super("huddle-input");
    setDaemon(true);
    for (RunningRank rank : ranks) {
      inputs.add(rank.process().getOutputStream());
    }
  }

  @Override
  public void run() {
    byte[] buffer = new byte[BUFFER_BYTES];
    for (int count = read(buffer); count >= 0 && !inputs.isEmpty(); count = read(buffer)) {
      int length = count;
      inputs.removeIf(input -> !write(input, buffer, length));
    }
    for (OutputStream input : inputs) {
      try {
        input.close();
      } catch (IOException rankHasEnded) {
        // A rank need not read all its input.
      }
    }
  }

  private static int read(byte[] buffer) {
    try {
      return System.in.read(buffer);
    } catch (IOException e) {
      System.err.println("huddle: cannot read standard input: " + e.getMessage());
      return -1;
    }
  }

  private static boolean write(OutputStream input, byte[] bytes, int length) {
    try {
      input.write(bytes, 0, length);
      input.flush();
      return true;
    } catch (IOException rankHasEnded) {
      return false;
    }
  }
}
