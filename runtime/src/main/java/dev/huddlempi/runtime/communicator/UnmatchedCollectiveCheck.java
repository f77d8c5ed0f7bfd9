package dev.huddlempi.runtime.communicator;

import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.launcher.protocol.UnmatchedCollectives;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds collectives on which ranks disagreed without any of them having to wait, such as two
 * broadcasts with different roots. Their messages are still unmatched at Finalize, and the launcher
 * reports them.
 */
public final class UnmatchedCollectiveCheck {
  private static final int MAX_RECORDED = 64;

  /** Null where no launcher would read them. */
  private final @Nullable UnmatchedCollectives report;

  private volatile boolean waived;

  UnmatchedCollectiveCheck(Optional<Path> jobDirectory) {
    report = jobDirectory.isPresent() ? new UnmatchedCollectives(jobDirectory.get()) : null;
  }

  /** Runs after Finalize's barrier, when every message of this job has arrived. */
  public void record(CommunicatorState world) {
    int recorded = 0;
    for (UnexpectedMessage.Envelope message : world.process.endpoint.snapshot(true).unexpected()) {
      int sender = ProcessState.rankIn(world.members, message.processId());
      if (report != null
          && Contexts.isCollective(message.context())
          && sender >= 0
          && recorded++ < MAX_RECORDED) {
        try {
          report.add(
              new UnmatchedCollectives.Message(
                  message.context(),
                  message.tag(),
                  message.context() == Contexts.WORLD + Contexts.COLLECTIVES,
                  sender,
                  world.rank(),
                  Signature.describe(message.stamp())));
        } catch (IOException unwritable) {
          return;
        }
      }
    }
  }

  public boolean isWaived() {
    return waived;
  }

  /** Turns the report off, since an MPI error may have left a collective half done. */
  public void waive() {
    if (!waived && report != null) {
      waived = true;
      try {
        report.suppressReport();
      } catch (IOException unwritable) {
        // Then no rank can record a finding either.
      }
    }
  }
}
