package dev.huddlempi.runtime.check;

import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Under {@code --check}, runs before each blocking collective. Every rank tells every other what it
 * has called and where, so mismatches are found, and no rank goes on before all have arrived.
 */
public final class CollectiveCheck implements WaitCondition {
  private final Channel channel;
  private final long signature;
  private final Receive[] answers;
  private final long[][] blocks;
  private int heard;

  private CollectiveCheck(Channel channel, long signature) {
    this.channel = channel;
    this.signature = signature;
    answers = new Receive[channel.size()];
    blocks = new long[channel.size()][2];
  }

  /**
   * With null for the blocks nothing is compared, as for the two groups of an intercommunicator.
   */
  public static void run(Channel channel, long signature, @Nullable BlockCheck blocks) {
    CollectiveCheck call = new CollectiveCheck(channel, signature);
    call.exchange(blocks == null ? BlockCheck.NONE : blocks);
    if (blocks != null && !call.agrees()) {
      Checking.fail(call.report());
    }
    for (int peer = 0; blocks != null && peer < channel.size(); peer++) {
      blocks.checkReceived(channel, peer, call.blocks[peer]);
    }
  }

  private void exchange(BlockCheck check) {
    int site = CallSiteFile.here();
    for (int peer = 0; peer < answers.length; peer++) {
      answers[peer] = channel.startReceive(Regions.of(blocks[peer]), peer, 0);
      channel.startSend(Regions.of(check.describe(peer, site)), peer, 0, signature, false, false);
    }
    channel.endpoint().await(this);
  }

  private boolean agrees() {
    return Arrays.stream(answers).allMatch(answer -> Signature.agree(answer.stamp(), signature));
  }

  private String report() {
    Map<String, List<String>> callers = new LinkedHashMap<>();
    for (int peer = 0; peer < answers.length; peer++) {
      String call =
          CallSiteFile.lookUp(channel.link(peer).processId(), TypeStamp.site(blocks[peer][1]))
              + " is "
              + Signature.describe(answers[peer].stamp());
      callers.computeIfAbsent(call, first -> new ArrayList<>()).add(String.valueOf(peer));
    }
    StringJoiner lines = new StringJoiner("\n");
    lines.add("the ranks of " + channel.title() + " disagree on a collective:");
    callers.forEach(
        (call, ranks) ->
            lines.add(
                (ranks.size() == 1 ? "  rank " : "  ranks ")
                    + String.join(", ", ranks)
                    + ": "
                    + call));
    return lines
        .add("All must call the same one, with the same root, operation and size.")
        .toString();
  }

  @Override
  public boolean isMet() {
    while (heard < answers.length && answers[heard].isMet()) {
      heard++;
    }
    return heard == answers.length;
  }

  @Override
  public void explain(List<WaitDependency> needs) {
    for (int peer = heard; peer < answers.length; peer++) {
      if (!answers[peer].isMet()) {
        needs.add(Signature.waitingFor(channel, peer, 0, signature));
      }
    }
  }
}
