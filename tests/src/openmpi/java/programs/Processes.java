package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Spawns itself, and connects its two ranks. The arguments are a service name and a directory. */
public final class Processes extends Chapter {
  private static final String SELF = Processes.class.getName();

  private final String service;
  private final String directory;

  private Processes(String service, String directory) throws MPIException {
    this.service = service;
    this.directory = directory;
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
    if (Intercomm.getParent().isNull()) {
      new Processes(args[0], args[1]).check();
    } else {
      child(args);
    }
    MPI.Finalize();
  }

  private static void child(String[] args) throws MPIException {
    Intercomm parent = Intercomm.getParent();
    assertThat(parent.getName()).isEqualTo("MPI_COMM_PARENT");
    parent.send(new int[] {parent.getRank()}, 1, INT, 0, 0);
    parent.disconnect();
    assertThat(Intercomm.getParent().isNull()).isTrue();
    String place = Files.exists(Path.of("marker")) ? " in wdir" : "";
    System.out.println(
        MPI.COMM_WORLD.getAttr(MPI.APPNUM)
            + " "
            + List.of(args)
            + " "
            + System.getProperty("option")
            + place);
  }

  @Override
  void check() throws MPIException {
    spawn();
    refuse();
    connect();
  }

  private void spawn() throws MPIException {
    int[] codes = blank(3);
    hear(world.spawn("java", new String[] {SELF}, 2, MPI.INFO_NULL, 0, codes));
    assertThat(codes).containsExactly(MPI.SUCCESS, MPI.SUCCESS, UNTOUCHED);

    Info elsewhere = new Info();
    elsewhere.set("wdir", directory);
    new java.io.File(directory, "marker").mkdir();
    String[] commands = {"java", System.getProperty("java.home") + "/bin/java"};
    String[][] argv = {{SELF, "a b"}, {"-cp", ".", "-Doption=set", SELF, "c"}};
    hear(
        rank == 1
            ? world.spawnMultiple(
                commands, argv, new int[] {1, 1}, new Info[] {null, elsewhere}, 1, null)
            : world.spawnMultiple(null, null, null, null, 1, null));
  }

  private void hear(Intercomm children) throws MPIException {
    assertThat(children.getRemoteSize()).isEqualTo(2);
    for (int child = 0; rank == 0 && child < 2; child++) {
      int[] got = blank(1);
      children.recv(got, 1, INT, child, 0);
      assertThat(got).containsExactly(child);
    }
    children.disconnect();
    assertThat(children.isNull()).isTrue();
  }

  private void refuse() throws MPIException {
    int[] codes = blank(2);
    assertError(
        MPI.ERR_SPAWN,
        () -> world.spawn("java", new String[] {"Missing"}, 2, null, 0, codes),
        "Missing");
    assertThat(codes).containsOnly(MPI.ERR_SPAWN);
    assertError(MPI.ERR_SPAWN, () -> world.spawn("./a.out", null, 1, null, 0, null), "./a.out");
    assertError(MPI.ERR_ARG, () -> world.spawn(null, null, 1, null, 0, null), "null");
    assertError(MPI.ERR_ARG, () -> world.spawn("java", null, -1, null, 0, null), "-1");
    assertError(MPI.ERR_PORT, () -> world.connect("nowhere", 1), "nowhere");
    assertError(MPI.ERR_PORT, () -> Intracomm.closePort("nowhere"), "nowhere");
    assertError(MPI.ERR_NAME, () -> Intracomm.lookupName(service), service);
    assertError(MPI.ERR_SERVICE, () -> Intracomm.unpublishName(service, "nowhere"), service);
    assertError(MPI.ERR_COMM, world::disconnect);
    world.barrier();
  }

  private void connect() throws MPIException {
    Intracomm self = MPI.COMM_SELF;
    Info info = new Info();
    if (rank == 0) {
      String first = Intracomm.openPort();
      String second = Intracomm.openPort(info);
      assertThat(first).isNotEqualTo(second).hasSizeLessThan(MPI.MAX_PORT_NAME);
      Intracomm.publishName(service, first);
      Intracomm.publishName(service + 2, info, second);
      world.barrier();
      trade(self.accept(first, 0));
      trade(self.accept(second, info, 0));
      Intracomm.unpublishName(service, first);
      Intracomm.unpublishName(service + 2, info, second);
      Intracomm.closePort(first);
      assertError(MPI.ERR_NAME, () -> Intracomm.lookupName(service + 2));
    } else {
      world.barrier();
      trade(self.connect(Intracomm.lookupName(service), 0));
      trade(self.connect(Intracomm.lookupName(service + 2, info), info, 0));
    }
  }

  private void trade(Intercomm other) throws MPIException {
    int[] value = {rank};
    other.sendRecvReplace(value, 1, INT, 0, 0, 0, 0);
    assertThat(value).containsExactly(1 - rank);
    other.disconnect();
  }
}
