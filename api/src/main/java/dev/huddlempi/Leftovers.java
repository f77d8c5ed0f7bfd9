package dev.huddlempi;

import dev.huddlempi.transport.protocol.UnexpectedMessage;
import java.util.ArrayList;
import java.util.List;

/** Under {@code --check}, what Finalize finds unfinished. */
final class Leftovers {
  private static final int SHOWN = 10;

  private Leftovers() {}

  /** Comes after a farewell, when every envelope for this rank has arrived. */
  static void check(Session session, Farewell farewell) {
    List<String> findings = new ArrayList<>();
    for (String site : InFlight.sites()) {
      findings.add("the request of " + site + " was never completed; wait for it, or free it");
    }
    for (UnexpectedMessage.Envelope message : session.endpoint().snapshot(true).unexpected()) {
      int site = Stamp.site(message.stamp());
      if (Contexts.isPointToPoint(message.context()) && site != SiteBook.NONE) {
        findings.add(
            "a message with tag %d from rank %d, sent by %s, was never received"
                .formatted(
                    message.tag(), message.source(), SiteBook.lookUp(message.processId(), site)));
      }
    }
    if (!findings.isEmpty()) {
      Checking.fail(
          Session.rankPrefix()
              + Checking.here()
              + " finds unfinished work:\n  "
              + String.join("\n  ", findings.stream().distinct().limit(SHOWN).toList()));
    }
    // No rank may start again, and send, while another still looks.
    farewell.exchange();
  }
}
