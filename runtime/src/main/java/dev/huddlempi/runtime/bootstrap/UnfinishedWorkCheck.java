package dev.huddlempi.runtime.bootstrap;

import dev.huddlempi.runtime.check.CallSiteFile;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.Leaks;
import dev.huddlempi.runtime.check.PendingBuffers;
import dev.huddlempi.runtime.communicator.Contexts;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import dev.huddlempi.transport.segment.JobSegment;
import java.util.ArrayList;
import java.util.List;

/** Under {@code --check}, reports the requests, messages and handles left over at Finalize. */
final class UnfinishedWorkCheck {
  private static final int SHOWN = 10;

  private UnfinishedWorkCheck() {}

  /** Runs after Finalize's barrier, when every message for this rank has arrived. */
  static void run(Endpoint endpoint) {
    List<String> findings = new ArrayList<>();
    for (String site : PendingBuffers.sites()) {
      findings.add("the request of " + site + " was never completed; wait for it, or free it");
    }
    for (UnexpectedMessage.Envelope message : endpoint.snapshot(true).unexpected()) {
      int site = TypeStamp.site(message.stamp());
      if (Contexts.isPointToPoint(message.context()) && site != CallSiteFile.NONE) {
        findings.add(
            "a message with tag %d from rank %d, sent by %s, was never received"
                .formatted(
                    message.tag(),
                    JobSegment.rankOf(message.processId()),
                    CallSiteFile.lookUp(message.processId(), site)));
      }
    }
    findings.addAll(Leaks.findings());
    if (!findings.isEmpty()) {
      Checking.failHere(
          "finds unfinished work:\n  "
              + String.join(
                  "\n  ",
                  findings.stream()
                      .distinct()
                      .limit(SHOWN)
                      .map(JobFailure.rankPrefix()::concat)
                      .toList()));
    }
  }
}
