package dev.huddlempi.junit;

import dev.huddlempi.Mpi;
import dev.huddlempi.internal.TestAccess;
import dev.huddlempi.launcher.RankProcess;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SocketChannel;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The program of a {@link TestJob}: it carries out orders until the wire closes. */
final class TestRank implements Build {
  private static final boolean HAS_DIALECT = TestRank.class.getResource("/mpi/MPI.class") != null;

  private final int rank;
  private final Wire wire;
  private final TestClasses classes = new TestClasses(this, this::report);
  private final Map<String, Optional<String>> configuration = new HashMap<>();
  private volatile boolean hungUp;

  private TestRank(int rank, Wire wire) {
    this.rank = rank;
    this.wire = wire;
  }

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    RankProcess process = RankProcess.current().orElseThrow();
    try (Wire wire =
        new Wire(SocketChannel.open(Wire.addressIn(process.directory().orElseThrow())))) {
      new TestRank(process.rank(), wire).serve();
    }
    // A test may have left threads behind.
    process.exit();
  }

  private void serve() throws IOException, ReflectiveOperationException {
    try {
      while (true) {
        send(new Report.Done(carryOut(wire.receive(Order.class))));
      }
    } catch (EOFException noMoreOrders) {
      hungUp = true;
      if (classes.owesAny()) {
        begin();
        classes.leaveAll();
        TestAccess.INSTANCE.endTest();
      }
    }
  }

  private boolean carryOut(Order order) throws ReflectiveOperationException {
    if (order instanceof Order.Prepare prepare) {
      prepare.changes().apply();
      TestRank.class.getClassLoader().setDefaultAssertionStatus(prepare.assertions());
      begin();
    } else if (order instanceof Order.Test test) {
      begin();
      classes.run(test);
    } else if (order instanceof Order.Leave leave) {
      begin();
      classes.leave(leave.scope());
    }
    return TestAccess.INSTANCE.endTest() && !System.out.checkError() && !System.err.checkError();
  }

  /** Both dialects spell Init alike, and this module is built against neither. */
  private static void begin() throws ReflectiveOperationException {
    if (HAS_DIALECT) {
      Class.forName("mpi.MPI")
          .getMethod("Init", String[].class)
          .invoke(null, (Object) new String[0]);
    } else {
      Mpi.init();
    }
    TestAccess.INSTANCE.beginTest();
  }

  private void report(Throwable thrown) {
    if (hungUp) {
      RankProcess.current()
          .orElseThrow()
          .fail(1, "rank " + rank + ": the end of a test class or of the run threw " + thrown);
    } else {
      send(new Thrown(rank, thrown));
    }
  }

  @Override
  public synchronized Optional<String> configuration(String key) {
    return configuration.computeIfAbsent(key, this::ask);
  }

  private Optional<String> ask(String key) {
    if (hungUp) {
      return Optional.ofNullable(System.getProperty(key));
    }
    boolean interrupted = Thread.interrupted();
    try {
      send(new Report.Query(key));
      return Arrays.stream(wire.receive(String[].class)).findFirst();
    } catch (IOException e) {
      throw new UncheckedIOException("the JVM that runs the tests has gone", e);
    } finally {
      restore(interrupted);
    }
  }

  @Override
  public void publish(Map<String, String> entry) {
    Map<String, String> values = new LinkedHashMap<>(entry);
    values.putIfAbsent("rank", Integer.toString(rank));
    if (!hungUp) {
      boolean interrupted = Thread.interrupted();
      send(new Report.Entry(values));
      restore(interrupted);
    }
  }

  private static void restore(boolean interrupted) {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void send(Report report) {
    // An interrupt that a test has left would close the wire.
    Thread.interrupted();
    System.out.flush();
    try {
      wire.send(Wire.frame(report));
    } catch (IOException e) {
      throw new UncheckedIOException("the JVM that runs the tests has gone", e);
    }
  }
}
