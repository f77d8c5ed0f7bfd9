package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.launcher.spawn.LeaderAddress;
import dev.huddlempi.runtime.bootstrap.RankRuntime;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The handles of MPI_COMM_WORLD, MPI_COMM_SELF and MPI_COMM_PARENT, which the first Init makes. */
final class PredefinedComms implements RankRuntime.Listener {
  private static volatile @Nullable PredefinedComms instance;

  final Comm world;
  final Comm self;

  /** Null unless this job was spawned. */
  @Nullable Intercomm parent;

  private PredefinedComms(RankRuntime runtime) {
    world = new Comm(runtime.world);
    self = new Comm(runtime.self);
    giveNames();
  }

  static synchronized PredefinedComms init(ThreadLevel level) {
    RankRuntime runtime = RankRuntime.start(level.ordinal());
    PredefinedComms comms = instance;
    if (comms == null) {
      comms = new PredefinedComms(runtime);
      instance = comms;
      runtime.setListener(comms);
      Optional<LeaderAddress> spawner = RankProcess.current().orElseThrow().parent();
      if (spawner.isPresent()) {
        comms.parent = Intercomm.joinJob(comms.world, 0, other -> other.reachParent(spawner.get()));
        comms.parent.setName("MPI_COMM_PARENT");
      }
    }
    return comms;
  }

  /** Throws unless the rank is between Init and Finalize. */
  static PredefinedComms get() {
    RankRuntime.running();
    PredefinedComms comms = instance;
    return comms != null ? comms : awaitInit();
  }

  /** Another thread is in the first Init, which holds this class's lock. */
  private static synchronized PredefinedComms awaitInit() {
    return requireNonNull(instance);
  }

  private void giveNames() {
    world.setName("MPI_COMM_WORLD");
    self.setName("MPI_COMM_SELF");
  }

  @Override
  public void beforeFinalize() {
    self.attributes().clear();
  }

  @Override
  public void reset() {
    for (Comm comm : List.of(world, self)) {
      comm.attributes().clear();
      comm.setErrorHandler(ErrorHandler.THROW);
      comm.setInfo(Info.EMPTY);
    }
    giveNames();
  }
}
