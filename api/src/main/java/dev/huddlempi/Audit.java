package dev.huddlempi;

import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.launcher.protocol.UnmatchedCollectives;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds, at Finalize, the collectives on which ranks disagreed without anyone having to wait. */
final class Audit {
  private static final int MAX_RECORDED = 64;

  /** Null where no launcher would read them. */
  private final @Nullable UnmatchedCollectives strays;

  private volatile boolean waived;

  Audit(Optional<Path> jobDirectory) {
    strays = jobDirectory.isPresent() ? new UnmatchedCollectives(jobDirectory.get()) : null;
  }

  /** After the farewell, behind which no message of this job is still under way. */
  void record(Endpoint endpoint, Comm world) {
    int recorded = 0;
    for (UnexpectedMessage.Envelope held : endpoint.snapshot(true).unexpected()) {
      int sender = world.group().indexOf(held.processId());
      if (strays != null
          && Contexts.isCollective(held.context())
          && sender != Group.ABSENT
          && recorded++ < MAX_RECORDED) {
        try {
          strays.add(
              new UnmatchedCollectives.Message(
                  held.context(),
                  held.tag(),
                  held.context() == Contexts.WORLD + Contexts.COLLECTIVES,
                  sender,
                  world.rank(),
                  Signature.describe(held.stamp())));
        } catch (IOException unwritable) {
          return;
        }
      }
    }
  }

  boolean isWaived() {
    return waived;
  }

  /** A program that goes on after an error may have left a collective half done, and knows it. */
  void waive() {
    if (!waived && strays != null) {
      waived = true;
      try {
        strays.suppressReport();
      } catch (IOException unwritable) {
        // Then no rank can record a finding either.
      }
    }
  }
}
