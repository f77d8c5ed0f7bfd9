package dev.huddlempi;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.spawn.LeaderAddress;
import dev.huddlempi.launcher.spawn.PortFile;
import dev.huddlempi.launcher.spawn.SpawnRequest;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spawn, accept and connect. In each, the root finds the other group's leader through files; the
 * two then join their groups as {@link Comm#createIntercomm} does.
 */
final class Rendezvous {
  private Rendezvous() {}

  /** What the root alone does. */
  private interface Search {
    LeaderAddress find(Connections connections) throws LaunchException, IOException;
  }

  /** What the other ranks learn of the root's error. */
  private record Setback(ErrorClass errorClass, String message) implements Serializable {}

  static Intercomm spawn(Comm comm, int root, Supplier<List<Command>> commands) {
    return join(
        comm,
        root,
        ErrorClass.SPAWN,
        "cannot start the job",
        connections -> {
          SpawnRequest order = new SpawnRequest(connections.freshContact());
          for (Command command : commands.get()) {
            Checks.notNegative(ErrorClass.ARG, "a number of ranks", command.ranks());
            order.add(command.ranks(), command.line(), command.workingDirectory());
          }
          return order.submit();
        });
  }

  static Intercomm withParent(Comm world, LeaderAddress parent) {
    Intercomm parents =
        join(world, 0, ErrorClass.SPAWN, "cannot reach the parent job", connections -> parent);
    parents.setName("MPI_COMM_PARENT");
    return parents;
  }

  static Intercomm accept(Comm comm, @Nullable Port port, int root) {
    return join(
        comm,
        root,
        ErrorClass.PORT,
        "cannot use the port",
        connections ->
            find(port, connections)
                .accept(comm.session().processId(), connections.job(), connections::meet));
  }

  static Intercomm connect(Comm comm, @Nullable Port port, int root) {
    return join(
        comm,
        root,
        ErrorClass.PORT,
        "cannot use the port",
        connections -> find(port, connections).connect(connections.freshContact()));
  }

  private static PortFile find(@Nullable Port port, Connections connections) {
    if (port == null) {
      throw new MpiException(ErrorClass.PORT, "needs a port at the root, but was given null.");
    }
    return PortFile.find(port.name(), connections.job())
        .orElseThrow(
            () ->
                new MpiException(
                    ErrorClass.PORT,
                    "was given \""
                        + port.name()
                        + "\", which is not an open port of this user on this host."));
  }

  private static Intercomm join(
      Comm comm, int root, ErrorClass errorClass, String failure, Search search) {
    comm.checkOpen();
    CollectiveArguments.rooted(comm, comm.team(), root);
    if (comm.rank() != root) {
      Setback setback = comm.objects().<@Nullable Setback>bcast(null, root);
      if (setback != null) {
        throw comm.error(setback.errorClass, "failed at its root. " + setback.message);
      }
      return Intercomm.join(comm, root, null, 0, 0);
    }
    Intercomm leaders;
    try {
      leaders = reachLeader(comm.session(), errorClass, failure, search);
    } catch (MpiException error) {
      comm.objects()
          .bcast(new Setback(error.errorClass(), String.valueOf(error.getMessage())), root);
      throw comm.report(error);
    }
    try (leaders) {
      comm.objects().<@Nullable Setback>bcast(null, root);
      return Intercomm.join(comm, root, leaders, 0, 0);
    }
  }

  private static Intercomm reachLeader(
      Session session, ErrorClass errorClass, String failure, Search search) {
    try {
      LeaderAddress leader = search.find(session.connections());
      session.connections().meet(leader);
      return new Intercomm(
          session,
          leader.context(),
          session.self().group(),
          new Group(new int[] {leader.processId()}));
    } catch (LaunchException refused) {
      throw new MpiException(errorClass, failure + ": " + refused.getMessage() + ".");
    } catch (IOException broken) {
      throw new MpiException(errorClass, failure + ": " + broken, broken);
    }
  }
}
