package dev.huddlempi.launcher;

import java.io.IOException;

/** A started rank, as its launcher sees it. */
record Rank(int number, Program program, Process process, OutputPump stdout, OutputPump stderr) {

  static Rank start(int number, Program program, ProcessBuilder command, LineSink out, LineSink err)
      throws IOException {
    Process process = command.start();
    process.getOutputStream().close();
    // Only rank 0 has input, so only it can prompt.
    OutputPump stdout = new OutputPump(process, process.getInputStream(), out, number == 0);
    OutputPump stderr = new OutputPump(process, process.getErrorStream(), err, number == 0);
    stdout.start();
    stderr.start();
    return new Rank(number, program, process, stdout, stderr);
  }

  void drain() throws InterruptedException {
    stdout.drain();
    stderr.drain();
  }
}
