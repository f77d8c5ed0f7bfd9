package dev.huddlempi.tests.processes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Intercomm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Port;
import dev.huddlempi.ThreadLevel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/** A server and its clients. The arguments are a rank's part, and the service's name. */
public final class Service {
  /** Longer than a launcher takes to find a deadlock. */
  private static final long DAWDLE_MILLIS = 1500;

  private Service() {}

  public static void main(String[] args) throws Exception {
    Comm world = Mpi.init(ThreadLevel.SINGLE);
    switch (args[0]) {
      case "server" -> serve(world, args[1]);
      case "client" -> call(world, args[1]);
      case "halves" -> joinHalves(world, args[1]);
      default -> throw new IllegalArgumentException(args[0]);
    }
    Mpi.finish();
  }

  private static void serve(Comm world, String service) throws Exception {
    Port port = null;
    if (world.rank() == 1) {
      port = Port.open();
      port.publish(service);
      System.out.println("listening");
    }
    Intercomm clients = world.accept(port, 1);
    Traffic.check(clients);
    Traffic.check(clients.merge(false));
    System.out.println("served");
    clients.recv(Buf.of(new int[1]), 0, 1);
  }

  /** Leaves the server waiting for a message. */
  private static void call(Comm world, String service) throws InterruptedException {
    Intercomm servers = world.connect(Port.lookup(service).orElseThrow(), 0);
    Thread.sleep(DAWDLE_MILLIS);
    Traffic.check(servers);
    Traffic.check(servers.merge(true));
  }

  private static void joinHalves(Comm world, String service) throws Exception {
    assertThat(Port.lookup(service)).isEmpty();
    Traffic.assertError(
        ErrorClass.PORT, () -> world.connect(new Port("nonsense"), 0), "not an open port");
    Traffic.assertError(ErrorClass.PORT, () -> world.accept(null, 0), "null");
    boolean serves = world.rank() % 2 == 0;
    Comm half = world.split(serves ? 0 : 1, 0);
    if (world.rank() == 0) {
      Port.open().publish(service);
    }
    world.barrier();
    Port port = Port.lookup(service).orElseThrow();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(port.name()))))
        .isEqualTo("rw-------");
    Traffic.assertError(ErrorClass.SERVICE, () -> port.publish(service), "already published");
    for (String ending : List.of("", "\r\n")) {
      Intercomm other =
          serves ? half.accept(port, 0) : half.connect(new Port(port.name() + ending), 0);
      Traffic.check(other);
      other.disconnect();
    }
    if (world.rank() == 0) {
      Thread.sleep(DAWDLE_MILLIS);
      port.unpublish(service);
      port.close();
      Traffic.assertError(ErrorClass.PORT, port::close, "not a port that this rank has open");
      Traffic.assertError(ErrorClass.SERVICE, () -> port.unpublish(service), "not published");
    } else if (!serves) {
      Traffic.assertError(ErrorClass.PORT, () -> half.connect(port, 0), "port");
    }
    world.barrier();
    assertThat(Port.lookup(service)).isEmpty();
  }
}
