package dev.huddlempi.simulator.schedule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tracks on which decisions each event of a run depends: its "past".
 *
 * <p>Decisions divide a run into phases, and a past is a set of phases. No rank can go on at the
 * end of a phase, so all that happens in the next depends on the decision that begins it. Messages
 * and collectives add the pasts of other ranks. A past may lack a true dependence, which only costs
 * a needless run. It must not hold a false one, which would hide an order. Sets are never changed.
 */
final class Causality {
  static final BitSet NOTHING = new BitSet();

  /** Pasts take memory by the square of the phases, so later phases are not tracked. */
  static final int MOST_PHASES = 20_000;

  private final List<BitSet> ofPhase = new ArrayList<>(List.of(NOTHING));
  private final BitSet[] ofRank;
  private final Map<List<Long>, Integer> collectivesEntered = new HashMap<>();
  private final Map<List<Long>, Collective> collectives = new HashMap<>();
  private final Collective[] latestCollective;

  private static final class Collective {
    BitSet past = NOTHING;
    int entered;
  }

  Causality(int ranks) {
    ofRank = new BitSet[ranks];
    Arrays.fill(ofRank, NOTHING);
    latestCollective = new Collective[ranks];
  }

  static BitSet union(BitSet one, BitSet other) {
    if (other.isEmpty() || one.equals(other)) {
      return one;
    }
    BitSet both = (BitSet) one.clone();
    both.or(other);
    return both.equals(one) ? one : both.equals(other) ? other : both;
  }

  int phase() {
    return ofPhase.size() - 1;
  }

  BitSet ofPhase(int phase) {
    return ofPhase.get(phase);
  }

  /** Begins the next phase with a decision that has this past, and returns its number. */
  int beginPhase(BitSet decisionsPast) {
    int phase = ofPhase.size();
    BitSet past = NOTHING;
    if (phase <= MOST_PHASES) {
      past = (BitSet) decisionsPast.clone();
      past.set(phase);
    }
    ofPhase.add(past);
    return phase;
  }

  /** The past of something that a rank's program does now. */
  BitSet ofAction(int rank) {
    if (!ofRank[rank].get(phase())) {
      learn(rank, ofPhase(phase()));
    }
    return ofRank[rank];
  }

  void learn(int rank, BitSet past) {
    ofRank[rank] = union(ofRank[rank], past);
  }

  /** Communicators of one split share a context, so their first ranks tell them apart. */
  void enterCollective(int rank, long context, long firstRank, int size) {
    long sequence = collectivesEntered.merge(List.of(context, (long) rank), 1, Integer::sum);
    List<Long> key = List.of(context, firstRank, sequence);
    Collective collective = collectives.computeIfAbsent(key, first -> new Collective());
    collective.past = union(collective.past, ofAction(rank));
    latestCollective[rank] = collective;
    if (++collective.entered == size) {
      collectives.remove(key);
    }
  }

  /** A rank leaves a collective that all have entered. */
  void synchronise(int rank) {
    learn(rank, latestCollective[rank].past);
  }
}
