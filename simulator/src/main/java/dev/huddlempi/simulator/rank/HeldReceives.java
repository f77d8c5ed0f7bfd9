package dev.huddlempi.simulator.rank;

import static dev.huddlempi.transport.protocol.MatchingContext.ANY;

import dev.huddlempi.transport.protocol.MatchQueue;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import dev.huddlempi.transport.protocol.UnexpectedQueue;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The receives that are not posted yet: wildcards without a decision, and later receives that could
 * take a message from one of those. Their messages wait in the unexpected queue. As MPI demands, a
 * message is open to a receive only if no earlier receive matches it.
 */
final class HeldReceives {
  private final UnexpectedQueue unexpected;
  private final Map<Receive, Pattern> held = new LinkedHashMap<>();

  HeldReceives(UnexpectedQueue unexpected) {
    this.unexpected = unexpected;
  }

  /** Keeps a new receive if it has to wait, and returns whether it does. */
  boolean holds(Receive receive, Pattern pattern) {
    boolean waits = pattern.source() == ANY || hasEarlier(pattern, pattern.source(), pattern.tag());
    if (waits) {
      held.put(receive, pattern);
    }
    return waits;
  }

  boolean withdraw(Receive receive) {
    return held.remove(receive) != null;
  }

  private boolean hasEarlier(Pattern pattern, int source, int tag) {
    for (Pattern other : held.values()) {
      if (other.number() >= pattern.number()) {
        break;
      }
      if (other.overlaps(pattern.channel().context(), source, tag)) {
        return true;
      }
    }
    return false;
  }

  /** The message of one sender that a receive or probe could match now. */
  @Nullable UnexpectedMessage messageFor(Pattern pattern, int source) {
    MatchQueue.Entry<UnexpectedMessage> first =
        unexpected.find(pattern.channel().context(), source, pattern.tag());
    return first == null || hasEarlier(pattern, source, first.item.tag()) ? null : first.item;
  }

  /** The senders, as ranks of the job, that a receive or probe could match now. */
  List<Integer> senders(Pattern pattern) {
    List<Integer> senders = new ArrayList<>();
    for (int peer = 0; peer < pattern.channel().size(); peer++) {
      if ((pattern.source() == ANY || pattern.source() == peer)
          && messageFor(pattern, peer) != null) {
        senders.add(Pattern.jobRank(pattern.channel(), peer));
      }
    }
    return senders;
  }

  List<Pattern> wildcards() {
    return held.values().stream().filter(pattern -> pattern.source() == ANY).toList();
  }

  /** Posts the receives with a named source that need wait no longer. Returns whether any did. */
  boolean postUnhindered() {
    boolean posted = false;
    for (Receive receive : List.copyOf(held.keySet())) {
      Pattern pattern = held.get(receive);
      if (pattern != null
          && pattern.source() != ANY
          && (!hasEarlier(pattern, pattern.source(), pattern.tag())
              || messageFor(pattern, pattern.source()) != null)) {
        held.remove(receive);
        receive.matchOrQueue(pattern.source());
        posted = true;
      }
    }
    return posted;
  }

  /** Has the wildcard with a number take the message of a rank of the job. */
  void match(long number, int sender) {
    for (Map.Entry<Receive, Pattern> entry : held.entrySet()) {
      if (entry.getValue().number() == number) {
        held.remove(entry.getKey());
        entry.getKey().matchOrQueue(entry.getValue().peerOf(sender));
        return;
      }
    }
  }

  /** Leaves all matches to timing. */
  void postAll() {
    held.forEach((receive, pattern) -> receive.matchOrQueue(pattern.source()));
    held.clear();
  }
}
