package dev.huddlempi.junit;

import dev.huddlempi.launcher.Companion;
import dev.huddlempi.launcher.Program;
import dev.huddlempi.launcher.Verdict;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The wires to a job's ranks. A rank that has connected counts as {@link Report.Done}. */
final class Switchboard implements Companion {
  private final Consumer<Report> reports;
  private final Consumer<Verdict> verdicts;
  private final ExtensionContext run;
  private volatile Supplier<Optional<String>> timeout = Optional::empty;
  private final List<Wire> wires = new CopyOnWriteArrayList<>();
  private volatile @Nullable ServerSocketChannel server;

  Switchboard(Consumer<Report> reports, Consumer<Verdict> verdicts, ExtensionContext run) {
    this.run = run;
    this.reports = reports;
    this.verdicts = verdicts;
  }

  @Override
  public List<Program> prepare(Path directory, List<Program> programs) throws IOException {
    int ranks = programs.get(0).ranks();
    ServerSocketChannel listening = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    server = listening;
    listening.bind(Wire.addressIn(directory), ranks);
    for (int rank = 0; rank < ranks; rank++) {
      Thread listener = new Thread(() -> listen(listening), "huddle-test-wire");
      listener.setDaemon(true);
      listener.start();
    }
    return programs;
  }

  private void listen(ServerSocketChannel listening) {
    try (Wire wire = new Wire(listening.accept())) {
      wires.add(wire);
      reports.accept(new Report.Done(true));
      while (true) {
        Report report = wire.receive(Report.class);
        if (report instanceof Report.Query query) {
          wire.send(
              Wire.frame(
                  run.getConfigurationParameter(query.key()).stream().toArray(String[]::new)));
        } else {
          reports.accept(report);
        }
      }
    } catch (IOException closed) {
      reports.accept(new Report.Gone());
    }
  }

  /** The launcher ends the job once {@code expired} gives a reason. */
  void limit(Supplier<Optional<String>> expired) {
    timeout = expired;
  }

  @Override
  public Optional<String> timeout() {
    return timeout.get();
  }

  @Override
  public Verdict hear(Verdict verdict) {
    verdicts.accept(verdict);
    return new Verdict(verdict.status(), "");
  }

  void send(Order order) throws IOException {
    ByteBuffer frame = Wire.frame(order);
    for (Wire wire : wires) {
      try {
        wire.send(frame);
      } catch (IOException gone) {
        // Its listener reports that.
      }
    }
  }

  /** Ranks that wait for an order take this as the last. */
  @Override
  public void close() {
    wires.forEach(Wire::close);
    try {
      if (server != null) {
        server.close();
      }
    } catch (IOException broken) {
      // Nobody connects any more.
    }
  }
}
