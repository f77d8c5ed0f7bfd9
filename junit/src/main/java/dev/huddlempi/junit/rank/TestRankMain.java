package dev.huddlempi.junit.rank;

import dev.huddlempi.Mpi;
import dev.huddlempi.junit.protocol.ObjectChannel;
import dev.huddlempi.junit.protocol.RankEvent;
import dev.huddlempi.junit.protocol.RankFailure;
import dev.huddlempi.junit.protocol.TestCommand;
import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.runtime.bootstrap.RankRuntime;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The main class of a test's ranks: it executes commands until the connection closes. */
final class TestRankMain {
  private static final boolean HAS_DIALECT =
      TestRankMain.class.getResource("/mpi/MPI.class") != null;

  private final int rank;
  private final ObjectChannel channel;
  private final TestLifecycle lifecycle = new TestLifecycle(this, this::reportFailure);
  private final Map<String, Optional<String>> configuration = new HashMap<>();
  private volatile boolean disconnected;

  private TestRankMain(int rank, ObjectChannel channel) {
    this.rank = rank;
    this.channel = channel;
  }

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    RankProcess process = RankProcess.current().orElseThrow();
    ObjectChannel channel =
        ObjectChannel.fromRank(process.directory().orElseThrow(), process.rank());
    channel.send(ObjectChannel.serialize(ProcessHandle.current().pid()));
    new TestRankMain(process.rank(), channel).serve();
    // An explicit exit, since a test may have left threads that would keep the JVM alive.
    process.exit();
  }

  private void serve() throws IOException, ReflectiveOperationException {
    try {
      while (true) {
        boolean clean = execute(channel.receive(TestCommand.class, () -> true));
        // An interrupt that a test has left must not reach the next one.
        Thread.interrupted();
        send(new RankEvent.Done(clean));
      }
    } catch (EOFException noMoreCommands) {
      disconnected = true;
      if (lifecycle.hasPendingCleanups()) {
        initMpi();
        lifecycle.endAll();
        Objects.requireNonNull(RankRuntime.current()).endTest();
      }
    }
  }

  /** Returns whether this rank can be reused afterwards. */
  private boolean execute(TestCommand command) throws ReflectiveOperationException {
    if (command instanceof TestCommand.Configure configure) {
      configure.changes().apply();
      TestRankMain.class.getClassLoader().setDefaultAssertionStatus(configure.assertions());
    }
    initMpi();
    if (command instanceof TestCommand.RunTest test) {
      lifecycle.run(test);
    } else if (command instanceof TestCommand.BeginClasses begin) {
      lifecycle.begin(begin.classes());
    } else if (command instanceof TestCommand.EndScope end) {
      lifecycle.endScope(end.scope());
    }
    return Objects.requireNonNull(RankRuntime.current()).endTest()
        && !System.out.checkError()
        && !System.err.checkError();
  }

  /** Calls a dialect's Init by reflection: both spell it alike, and this module needs neither. */
  private static void initMpi() throws ReflectiveOperationException {
    if (HAS_DIALECT) {
      Class.forName("mpi.MPI")
          .getMethod("Init", String[].class)
          .invoke(null, (Object) new String[0]);
    } else {
      Mpi.init();
    }
    RankRuntime.running().beginTest();
  }

  private void reportFailure(Throwable thrown) {
    if (disconnected) {
      RankProcess.current()
          .orElseThrow()
          .fail(1, "rank " + rank + ": the end of a test class or of the run threw " + thrown);
    } else {
      send(RankFailure.of(rank, RankProcess.current().orElseThrow().size(), thrown));
    }
  }

  /** One of JUnit's configuration parameters, as the build's JVM has it. */
  synchronized Optional<String> configuration(String key) {
    return configuration.computeIfAbsent(key, this::queryConfiguration);
  }

  private Optional<String> queryConfiguration(String key) {
    if (disconnected) {
      return Optional.ofNullable(System.getProperty(key));
    }
    try {
      send(new RankEvent.ConfigurationQuery(key));
      return Optional.ofNullable(channel.receive(String.class, () -> true));
    } catch (IOException e) {
      throw new UncheckedIOException("the JVM that runs the tests has gone", e);
    }
  }

  /** Adds an entry to the report of the current test or class. */
  void publish(Map<String, String> entry) {
    Map<String, String> values = new LinkedHashMap<>(entry);
    values.putIfAbsent("rank", Integer.toString(rank));
    if (!disconnected) {
      send(new RankEvent.ReportEntry(values));
    }
  }

  private void send(RankEvent event) {

    System.out.flush();
    try {
      channel.send(ObjectChannel.serialize(event));
    } catch (IOException e) {
      throw new UncheckedIOException("the JVM that runs the tests has gone", e);
    }
  }
}
