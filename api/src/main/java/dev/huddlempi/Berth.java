package dev.huddlempi;

import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.RankState;
import dev.huddlempi.transport.shm.SharedMemoryFabric;
import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.Network;
import java.util.ServiceLoader;

/** A rank's place in its job: its links, and whoever is told how it fares. */
interface Berth {
  Fabric fabric();

  /** Has the session answer the launcher's questions, if that asks any. */
  default void attend(Session session) {}

  void setState(RankState state);

  /** From now on peers do not wait for this rank. */
  default void markGone() {}

  static Berth of(RankProcess process) {
    return process.directory().isPresent()
        ? new InSegment(process.segment(), process.rank())
        : new OnNetwork(ServiceLoader.load(Network.class).findFirst().orElseThrow());
  }

  /** Under Huddle's own launcher. */
  record InSegment(JobSegment segment, int rank) implements Berth {
    /** Turns off boards and direct window access, so that tests can compare them with messages. */
    private static final String MESSAGES_ONLY_PROPERTY = "huddle.messagesOnly";

    @Override
    public Fabric fabric() {
      return SharedMemoryFabric.connect(segment, rank, !Boolean.getBoolean(MESSAGES_ONLY_PROPERTY));
    }

    @Override
    public void attend(Session session) {
      session.endpoint().onTick(new Witness(session, segment, rank));
    }

    @Override
    public void setState(RankState state) {
      segment.setState(rank, state);
    }

    @Override
    public void markGone() {
      segment.markGone(rank);
    }
  }

  /** Under a site's. */
  record OnNetwork(Network network) implements Berth {
    @Override
    public Fabric fabric() {
      return network.fabric();
    }

    @Override
    public void setState(RankState state) {
      network.setState(state);
    }
  }
}
