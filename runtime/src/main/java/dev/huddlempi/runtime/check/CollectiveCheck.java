package dev.huddlempi.runtime.check;

import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.JobSegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Under {@code --check}, runs before each collective. Every rank tells every other what it has
 * called and where. The check is complete once all have done so, and their calls match.
 */
public final class CollectiveCheck extends Operation {
  // A rank's description of its call: these words, then the size and the stamp of each block.
  private static final int SITE = 0;
  private static final int FORM = 1;
  private static final int BLOCKS = 2;

  private final CollectiveCall call;
  private final Channel channel;
  private final String site = CallSite.here();
  private final Receive[] answers;
  private final long[][] descriptions;
  private int heard;

  private CollectiveCheck(CollectiveCall call) {
    this.call = call;
    channel = call.ranks();
    answers = new Receive[channel.size()];
    descriptions = new long[channel.size()][];
  }

  public static CollectiveCheck start(CollectiveCall call) {
    CollectiveCheck check = new CollectiveCheck(call);
    if (call.form() != CollectiveCall.Form.BLOCKING) {
      Leaks.add(check, check::describeUnanswered);
    }
    call.ranks().endpoint().runLocked(check::exchange);
    return check;
  }

  private void exchange() {
    int siteNumber = CallSiteFile.number(site);
    Arrays.setAll(
        answers, rank -> channel.startReceive(bytes -> room(rank, bytes), rank, call.number()));
    // A rank's message to itself comes last, so no check completes within the call that starts it.
    // The program's next statements therefore always run before a nonblocking collective does.
    for (int turn = 1; turn <= answers.length; turn++) {
      int rank = (channel.rank() + turn) % answers.length;
      channel.startSend(
          Regions.of(describe(rank, siteNumber)),
          rank,
          call.number(),
          call.signature(),
          false,
          false);
    }
    listen();
  }

  private Region room(int rank, long bytes) {
    descriptions[rank] = new long[(int) (bytes / Long.BYTES)];
    return Regions.of(descriptions[rank]);
  }

  private long[] describe(int rank, int siteNumber) {
    LongStream.Builder words = LongStream.builder().add(siteNumber).add(call.form().ordinal());
    for (TypedRegion block : call.select(call.blocks().sent(), rank)) {
      words.add(block.bytes()).add(TypeMatch.stamp(block, siteNumber));
    }
    return words.build().toArray();
  }

  private void listen() {
    for (; heard < answers.length; heard++) {
      if (!answers[heard].isMet()) {
        answers[heard].whenDone(this::listen);
        return;
      }
    }
    if (!IntStream.range(0, answers.length).allMatch(this::agreesWith)) {
      Checking.fail(report());
    }
    IntStream.range(0, answers.length).forEach(this::compareBlocks);
    Leaks.remove(this);
    complete(channel.endpoint().protocol());
  }

  private boolean agreesWith(int rank) {
    return descriptions[rank][FORM] == call.form().ordinal()
        && Signature.agree(answers[rank].stamp(), call.signature());
  }

  private void compareBlocks(int rank) {
    List<TypedRegion> rooms = call.select(call.blocks().expected(), rank);
    long[] words = descriptions[rank];
    int processId = channel.link(rank).processId();
    int sent = (words.length - BLOCKS) / 2;
    // A root that works in place sends itself nothing.
    if (sent != rooms.size() && rank != channel.rank()) {
      Checking.failAt(
          site,
          "expects %d blocks of data, but rank %d sent %d by %s. Give both sides the same call, root and neighbours."
              .formatted(
                  rooms.size(),
                  JobSegment.rankOf(processId),
                  sent,
                  CallSiteFile.lookUp(processId, (int) words[SITE])));
    }
    for (int block = 0; block < Math.min(sent, rooms.size()); block++) {
      int at = BLOCKS + 2 * block;
      new TypeMatch(site, rooms.get(block), processId, words[at], words[at + 1])
          .checkBlock(call.blocks().fitted());
    }
  }

  private String report() {
    Map<String, List<String>> callers = new LinkedHashMap<>();
    for (int rank = 0; rank < answers.length; rank++) {
      CollectiveCall.Form form = CollectiveCall.Form.values()[(int) descriptions[rank][FORM]];
      String made =
          CallSiteFile.lookUp(channel.link(rank).processId(), (int) descriptions[rank][SITE])
              + " is "
              + (form == CollectiveCall.Form.BLOCKING
                  ? ""
                  : form.name().toLowerCase(Locale.ROOT) + " ")
              + Signature.describe(answers[rank].stamp());
      callers.computeIfAbsent(made, first -> new ArrayList<>()).add(nameOf(rank));
    }
    StringJoiner lines = new StringJoiner("\n");
    lines.add("the ranks of " + channel.title() + " disagree on a collective:");
    callers.forEach((made, ranks) -> lines.add("  " + listOf(ranks) + ": " + made));
    return lines
        .add("All must call the same one, with the same root, operation and size.")
        .toString();
  }

  private String describeUnanswered() {
    List<String> absent = unanswered().mapToObj(this::nameOf).toList();
    return "the collective of " + site + " was never called by " + listOf(absent);
  }

  private IntStream unanswered() {
    return IntStream.range(0, answers.length).filter(rank -> !answers[rank].isMet());
  }

  private String nameOf(int rank) {
    return String.valueOf(JobSegment.rankOf(channel.link(rank).processId()));
  }

  private static String listOf(List<String> ranks) {
    return (ranks.size() == 1 ? "rank " : "ranks ") + String.join(", ", ranks);
  }

  @Override
  public void explain(List<WaitDependency> needs) {
    unanswered()
        .forEach(
            rank ->
                needs.add(Signature.waitingFor(channel, rank, call.number(), call.signature())));
  }
}
