package dev.huddlempi.trace.tool;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.Journal;
import dev.huddlempi.trace.Kind;
import dev.huddlempi.trace.Site;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a journal's events together to calls, and keeps none that has returned. */
final class Calls {
  interface Listener {
    void on(Call call) throws IOException;
  }

  private final List<Rank> ranks;
  private final Listener listener;
  private long latest;

  private static final class Rank {
    final List<Strand> threads = new ArrayList<>();
    final List<Site> sites = new ArrayList<>();
    final Map<Long, String> communicators = new HashMap<>();
    final Map<Long, Integer> collectives = new HashMap<>();
    int openCalls;

    /** Up to here, its time in calls has been shared out. */
    long counted;
  }

  private static final class Strand {
    final Call.Lane lane;
    @Nullable Site site;
    long start;
    List<Call.Deed> deeds = new ArrayList<>();

    Strand(Call.Lane lane) {
      this.lane = lane;
    }
  }

  private Calls(int size, Listener listener) {
    ranks = Stream.generate(Rank::new).limit(size).toList();
    this.listener = listener;
  }

  /** Each rank's calls come in the order of their ends. */
  static Optional<JournalReader.Ending> read(Journal journal, Listener listener)
      throws IOException, LaunchException {
    Calls calls = new Calls(journal.ranks(), listener);
    Optional<JournalReader.Ending> ending = JournalReader.read(journal, calls::on);
    long end = Math.max(calls.latest, ending.map(JournalReader.Ending::nanos).orElse(0L));
    for (Rank rank : calls.ranks) {
      for (Strand strand : rank.threads) {
        calls.finish(strand, end, false);
      }
    }
    return ending;
  }

  static Site site(long[] numbers, String[] texts) {
    return new Site(texts[0], texts[1], texts[2], (int) numbers[1], texts[3]);
  }

  private void on(int number, Kind kind, long[] numbers, String[] texts) throws IOException {
    Rank rank = ranks.get(number);
    switch (kind) {
      case THREAD ->
          rank.threads.add(new Strand(new Call.Lane(number, (int) numbers[0], texts[0])));
      case SITE -> rank.sites.add(site(numbers, texts));
      case COMMUNICATOR -> rank.communicators.put(numbers[0], texts[0]);
      case ENTER -> {
        Strand strand = rank.threads.get((int) numbers[0]);
        strand.site = rank.sites.get((int) numbers[2]);
        strand.start = numbers[1];
        strand.deeds = new ArrayList<>();
        latest = Math.max(latest, strand.start);
        if (rank.openCalls++ == 0) {
          rank.counted = Math.max(rank.counted, strand.start);
        }
      }
      case LEAVE -> finish(rank.threads.get((int) numbers[0]), numbers[1], true);
      case SETTLE, CHOICE -> {}
      default -> {
        Strand strand = rank.threads.get((int) numbers[0]);
        if (strand.site != null) {
          strand.deeds.add(deed(rank, kind, numbers));
        }
      }
    }
  }

  private static Call.Deed deed(Rank rank, Kind kind, long[] numbers) {
    if (kind == Kind.FILE) {
      return new Call.Deed(kind, "", 0, 0, 0, numbers[1], 0);
    }
    long context = numbers[1];
    String name = rank.communicators.getOrDefault(context, "");
    int peer = (int) numbers[3];
    return switch (kind) {
      case SEND, RECEIVE ->
          new Call.Deed(kind, name, context, peer, (int) numbers[4], numbers[5], (int) numbers[6]);
      case SEEK -> new Call.Deed(kind, name, context, peer, (int) numbers[4], 0, 0);
      case COLLECTIVE ->
          new Call.Deed(
              kind,
              name,
              numbers[2] > 1 ? context : 0,
              peer,
              0,
              numbers[4],
              rank.collectives.merge(context, 1, Integer::sum));
      default -> new Call.Deed(kind, name, context, peer, 0, numbers[4], 0);
    };
  }

  private void finish(Strand strand, long end, boolean returned) throws IOException {
    Site site = strand.site;
    if (site != null) {
      strand.site = null;
      latest = Math.max(latest, end);
      Rank rank = ranks.get(strand.lane.rank());
      long share = Math.max(0, end - rank.counted);
      rank.counted += share;
      rank.openCalls--;
      listener.on(new Call(strand.lane, site, strand.start, end, share, returned, strand.deeds));
    }
  }
}
