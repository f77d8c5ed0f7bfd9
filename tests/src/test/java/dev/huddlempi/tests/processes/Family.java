package dev.huddlempi.tests.processes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Command;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Intercomm;
import dev.huddlempi.Mpi;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Jobs that spawn others. The first argument names the part that a rank plays. */
public final class Family {
  private Family() {}

  public static void main(String[] args) throws Exception {
    if (args[0].equals("shirker")) {
      return;
    }
    Comm world = Mpi.init();
    switch (args[0]) {
      case "parent" -> parent(world);
      case "child" -> child(world, args[1]);
      case "cousin" -> cousin(world);
      case "merges" ->
          Traffic.check(
              Mpi.parent()
                  .orElseGet(() -> world.spawn(0, Command.of(1, Family.class, "merges")))
                  .merge(false));
      case "refused" -> refused(world);
      case "leaves" -> leave(world);
      case "orphan" -> orphan();
      case "awaits" ->
          world.spawn(0, Command.of(2, Family.class, args[1])).recv(Buf.of(new int[1]), 1, 5);
      case "fails" -> assertThat(world.rank()).as("the child's rank").isZero();
      case "stalls" -> Mpi.parent().orElseThrow().recv(Buf.of(new int[1]), 0, 6);
      case "ends" -> assertThat(Mpi.parent()).isPresent();
      default -> throw new IllegalArgumentException(args[0]);
    }
    Mpi.finish();
  }

  private static void parent(Comm world) {
    assertThat(Mpi.parent()).isEmpty();
    Thread.currentThread().interrupt();
    Intercomm children =
        world.spawn(
            world.size() - 1,
            Command.of(1, Family.class, "child", "a b"),
            Command.of(2, Family.class, "child", ""));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(children.remoteSize()).isEqualTo(3);
    Traffic.check(children);
    Comm all = children.merge(false);
    assertThat(all.rank()).isEqualTo(world.rank());
    Traffic.check(all);

    // The children and the cousin have never met, and their leaders are both of this job.
    Comm withCousin =
        world.rank() == 1
            ? Mpi.self().spawn(0, Command.of(1, Family.class, "cousin")).merge(false)
            : null;
    Comm side = all.split(withCousin == null ? 0 : 1, 0);
    Traffic.check(
        withCousin == null
            ? side.createIntercomm(0, world, 1, 9)
            : withCousin.createIntercomm(0, world, 0, 9));
    children.disconnect();
    Traffic.assertError(ErrorClass.COMM, children::barrier, "freed");
    Traffic.assertError(ErrorClass.COMM, world::disconnect, "MPI_COMM_WORLD");
  }

  private static void child(Comm world, String argument) {
    assertThat(Mpi.appNumber()).isEqualTo(Math.min(world.rank(), 1));
    assertThat(argument).isEqualTo(world.rank() == 0 ? "a b" : "");
    Intercomm parents = Mpi.parent().orElseThrow();
    Traffic.check(parents);
    Comm all = parents.merge(false);
    assertThat(all.rank()).isEqualTo(parents.remoteSize() + world.rank());
    Traffic.check(all);
    Traffic.check(all.split(0, 0).createIntercomm(0, null, 0, 9));
    parents.disconnect();
    assertThat(Mpi.parent()).isEmpty();
    System.out.println("child " + world.rank());
  }

  private static void cousin(Comm world) {
    assertThat(world.size()).isOne();
    Traffic.check(Mpi.parent().orElseThrow().merge(true).createIntercomm(0, null, 0, 9));
    System.out.println("cousin");
  }

  private static void refused(Comm world) {
    Path here = Path.of("");
    Map<Command, String> causes = new LinkedHashMap<>();
    causes.put(new Command(1, List.of("./worker"), here), "no executable file");
    causes.put(new Command(1, List.of("java", "-Xmx1g"), here), "names no class");
    causes.put(new Command(1, List.of("java", "Worker"), Path.of("no/such")), "does not exist");
    causes.put(new Command(2, List.of("java", "Missing"), here), "status 1 before Init");
    causes.put(new Command(2, List.of("java", "-Xwrong", "Worker"), here), "status 1 before Init");
    causes.put(Command.of(1, Family.class, "shirker"), "status 0 before Init");
    causes.put(Command.of(513, Family.class), "1 to 512");
    causes.forEach(
        (command, cause) ->
            Traffic.assertError(ErrorClass.SPAWN, () -> world.spawn(1, command), cause));
    Traffic.assertError(ErrorClass.ROOT, () -> world.spawn(2), "0 to 1");
    System.out.println("went on");
  }

  /** Each generation sends, and ends before the next has received. */
  private static void leave(Comm world) {
    Intercomm child = world.spawn(0, Command.of(1, Family.class, "orphan"));
    child.send(Buf.of(new long[] {ProcessHandle.current().pid()}), 0, 0);
    child.send(Buf.of(IntStream.range(0, 20_000).toArray()), 0, 1);
  }

  private static void orphan() throws Exception {
    Intercomm parent = Mpi.parent().orElseThrow();
    long[] pid = new long[1];
    parent.recv(Buf.of(pid), 0, 0);
    ProcessHandle.of(pid[0]).ifPresent(process -> process.onExit().join());
    int[] numbers = new int[20_000];
    parent.recv(Buf.of(numbers), 0, 1);
    assertThat(numbers).isEqualTo(IntStream.range(0, 20_000).toArray());
    parent.disconnect();
    List<String> script =
        List.of(
            "sh",
            "-c",
            "exec \"$JAVA_HOME/bin/java\" " + Family.class.getName() + " ends 2>/dev/null");
    Mpi.self().spawn(0, new Command(1, script, Path.of(""))).disconnect();
    for (int i = 0; i < 2; i++) {
      Mpi.self().spawn(0, Command.of(1, Family.class, "ends")).disconnect();
    }
    System.out.println("outlived");
  }
}
