package dev.huddlempi.tests.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Command;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Port;
import dev.huddlempi.Window;

/** What depends on the ranks' hosts, and the ways in which a rank can end. */
final class Hosts {
  private Hosts() {}

  public static void main(String[] args) throws Exception {
    Comm world = Mpi.init();
    if (args[0].equals("share")) {
      share(world);
      System.out.println(args[1]);
      Mpi.finish();
    } else if (args[0].equals("linger")) {
      Thread.sleep(world.rank() == 0 ? 8_000 : 0);
    } else if (world.rank() == 1 && args[0].equals("virtual-exit")) {
      Runnable exit = () -> System.exit(3);
      ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, exit))
          .join();
    } else if (world.rank() == 1 && args[0].equals("throw")) {
      throw new IllegalStateException("on purpose");
    } else if (world.rank() == 1 && args[0].equals("abort")) {
      Mpi.abort(42);
    } else if (world.rank() == 1) {
      System.exit(3);
    } else {
      world.recv(Buf.EMPTY, 1, 0);
    }
  }

  private static void share(Comm world) {
    Comm host = world.splitShared(0);
    try (Window window = Window.allocateShared(host, 1, Datatype.LONG)) {
      window.memory().putLong(0, 100 + host.rank());
      window.fence();
      assertThat(window.sharedMemory(host.size() - 1).getLong(0)).isEqualTo(99 + host.size());
    }
    if (host.size() < world.size()) {
      assertThatThrownBy(() -> Window.allocateShared(world, 1, Datatype.LONG))
          .hasMessageContaining("one host");
    }
    assertThatThrownBy(() -> world.spawn(0, Command.of(1, Hosts.class)))
        .hasMessageContaining("one host");
    assertThatThrownBy(Port::open).hasMessageContaining("one host");
    System.out.println("host of " + host.size());
  }
}
