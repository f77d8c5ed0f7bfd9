package dev.huddlempi.simulator.rank;

import static dev.huddlempi.simulator.protocol.RankControl.FILE;
import static dev.huddlempi.simulator.protocol.RankControl.RANK;
import static dev.huddlempi.simulator.protocol.RankControl.tell;
import static dev.huddlempi.transport.protocol.MatchingContext.ANY;
import static dev.huddlempi.transport.protocol.Scheduler.NONE;
import static dev.huddlempi.transport.protocol.Scheduler.UNDECIDED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.simulator.protocol.ChoiceKind;
import dev.huddlempi.simulator.protocol.ControlFile;
import dev.huddlempi.simulator.protocol.Event;
import dev.huddlempi.simulator.protocol.Mode;
import dev.huddlempi.simulator.protocol.Pause;
import dev.huddlempi.transport.protocol.MatchingContext;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Scheduler.Driver;
import dev.huddlempi.transport.protocol.Scheduler.Pick;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import dev.huddlempi.transport.protocol.WaitCondition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One rank's choices in one run. Its methods need the endpoint's lock. */
final class RankRun {
  final long number = FILE.run();
  final boolean buffers = FILE.mode() == Mode.BUFFERED;
  final HeldReceives held;

  private final Driver driver;
  private final RequestWatch requests = new RequestWatch();

  /** The program's receives, from their start until the program has seen their messages. */
  private final Map<WaitCondition, Posting> postings = new HashMap<>();

  /** What the program has polled without success. Such a poll is not made to fail again. */
  private final Set<List<?>> failedPolls = new HashSet<>();

  /** The requests that a test has found complete. Another test of them has no choice. */
  private final Set<List<?>> knownComplete = new HashSet<>();

  private long numbered;
  private @Nullable Call call;
  private List<Long> offered = List.of();

  /** How many repeated polls may fail without asking, while the mail is {@link #mailAtDecision}. */
  private long freePolls;

  private long mailAtDecision;

  private static final class Posting {
    final Pattern pattern;
    int sender = UNDECIDED;
    int messageId;

    Posting(Pattern pattern) {
      this.pattern = pattern;
    }
  }

  /** The choice that the program's current call waits for. */
  private static final class Call implements WaitCondition {
    final long number;
    final Supplier<List<Integer>> options;
    int decided = UNDECIDED;

    Call(long number, Supplier<List<Integer>> options) {
      this.number = number;
      this.options = options;
    }

    @Override
    public boolean isMet() {
      return decided != UNDECIDED;
    }
  }

  RankRun(Driver driver) {
    this.driver = driver;
    held = new HeldReceives(driver.protocol().unexpected);
  }

  /** This rank has done something that other ranks may answer, so a poll has to wait for that. */
  void endFreePolls() {
    freePolls = 0;
  }

  /** Makes progress until the condition is met, and tells the coordinator when nothing moves. */
  void await(WaitCondition condition) {
    while (FILE.mode().isScheduled()) {
      long mail = FILE.mail(RANK);
      requests.reportCompleted(this::numberOf);
      if (condition.isMet()) {
        return;
      }
      if (FILE.hasDecision(RANK, mail)) {
        follow(FILE.takeDecision(RANK), mail);
      } else if (!driver.progress() && !held.postUnhindered()) {
        awaitMail(mail);
      }
    }
  }

  private void awaitMail(long seen) {
    Pause pause = new Pause();
    if (driver.protocol().wantsRoom()) {
      // The receiver makes room without sending mail, so this rank must not count as idle.
      driver.runUnlocked(pause);
      return;
    }
    offerOptions();
    FILE.setIdle(RANK, seen);
    while (FILE.mail(RANK) == seen && FILE.mode().isScheduled()) {
      driver.runUnlocked(pause);
    }
  }

  private void offerOptions() {
    List<Long> words = new ArrayList<>();
    if (call != null) {
      addOffer(words, call.number, call.options.get());
    }
    for (Pattern wildcard : held.wildcards()) {
      addOffer(words, wildcard.number(), held.senders(wildcard));
    }
    if (words.size() > ControlFile.EVENT_LIMIT) {
      tell(Event.Type.REFUSED, "has too many requests to choose from".getBytes(UTF_8));
    } else if (!words.equals(offered)) {
      offered = words;
      tell(Event.Type.OFFERED, words.stream().mapToLong(Long::longValue).toArray());
    }
  }

  private static void addOffer(List<Long> words, long choice, List<Integer> options) {
    if (!options.isEmpty()) {
      words.addAll(List.of(choice, (long) options.size()));
      options.forEach(option -> words.add((long) option));
    }
  }

  private void follow(ControlFile.Decision decision, long mail) {
    freePolls = decision.polls();
    mailAtDecision = mail;
    if (call != null && call.number == decision.number()) {
      call.decided = decision.option();
    } else {
      held.match(decision.number(), decision.option());
    }
  }

  private void open(ChoiceKind kind, long choice, long... subject) {
    endFreePolls();
    long[] words = new long[7];
    words[0] = choice;
    words[1] = kind.ordinal();
    System.arraycopy(subject, 0, words, 2, subject.length);
    tell(Event.Type.OPENED, CallSite.here().getBytes(UTF_8), words);
  }

  private static long[] subjectOf(Pattern pattern) {
    MatchingContext channel = pattern.channel();
    return new long[] {
      channel.context(), Pattern.jobRank(channel, pattern.source()), pattern.tag()
    };
  }

  /** Waits for the coordinator to pick one of the options that there are once no rank can go on. */
  int decide(ChoiceKind kind, Supplier<List<Integer>> options, long... subject) {
    if (kind.isRepeated()
        && freePolls > 0
        && FILE.mail(RANK) == mailAtDecision
        && options.get().equals(List.of(NONE))) {
      freePolls--;
      return NONE;
    }
    Call waiting = new Call(++numbered, options);
    open(kind, waiting.number, subject);
    call = waiting;
    await(waiting);
    call = null;
    return waiting.decided;
  }

  /** A first poll may always fail, and a repeated one only if it must. So polling loops end. */
  private static List<Integer> withFailure(List<Integer> successes, boolean repeated) {
    List<Integer> options = new ArrayList<>(successes);
    if (!repeated || successes.isEmpty()) {
      options.add(NONE);
    }
    return options;
  }

  private void notePoll(List<?> subject, int outcome) {
    if (outcome == NONE) {
      failedPolls.add(subject);
    } else {
      failedPolls.remove(subject);
    }
  }

  boolean holds(Receive receive, MatchingContext channel, int from, int tag) {
    endFreePolls();
    Pattern pattern = new Pattern(++numbered, channel, from, tag);
    postings.put(receive, new Posting(pattern));
    if (from == ANY) {
      open(ChoiceKind.RECEIVE, pattern.number(), subjectOf(pattern));
    }
    return held.holds(receive, pattern);
  }

  void matched(Receive receive, int source, int id) {
    Posting posting = postings.get(receive);
    if (posting != null) {
      posting.sender = Pattern.jobRank(posting.pattern.channel(), source);
      posting.messageId = id;
      tell(Event.Type.MATCHED, posting.pattern.number(), posting.sender, id);
    }
  }

  void observed(Receive receive) {
    requests.reportCompleted(this::numberOf);
    Posting posting = postings.remove(receive);
    if (posting != null && posting.sender != UNDECIDED) {
      tell(Event.Type.OBSERVED, posting.pattern.number(), posting.sender, posting.messageId);
    }
  }

  private long numberOf(WaitCondition request) {
    Posting posting = postings.get(request);
    return posting == null ? 0 : posting.pattern.number();
  }

  int probe(MatchingContext channel, int from, int tag, boolean wait, boolean claim) {
    Pattern pattern = new Pattern(numbered + 1, channel, from, tag);
    int sender = chooseSender(pattern, wait);
    if (sender == NONE || sender == UNDECIDED) {
      return sender;
    }
    int source = pattern.peerOf(sender);
    UnexpectedMessage message = requireNonNull(held.messageFor(pattern, source));
    if (claim) {
      tell(Event.Type.MATCHED, pattern.number(), sender, message.id);
    }
    tell(Event.Type.OBSERVED, pattern.number(), sender, message.id);
    return source;
  }

  private int chooseSender(Pattern probe, boolean wait) {
    if (wait && probe.source() != ANY) {
      numbered++;
      await(() -> !held.senders(probe).isEmpty());
      return held.senders(probe).stream().findFirst().orElse(UNDECIDED);
    }
    if (wait) {
      return decide(ChoiceKind.PROBE, () -> held.senders(probe), subjectOf(probe));
    }
    List<?> subject = List.of(probe.channel().context(), probe.source(), probe.tag());
    boolean repeated = failedPolls.contains(subject);
    int sender =
        decide(
            repeated ? ChoiceKind.REPEATED_PROBE : ChoiceKind.PROBE,
            () -> withFailure(held.senders(probe), repeated),
            subjectOf(probe));
    notePoll(subject, sender);
    return sender;
  }

  int choose(List<@Nullable WaitCondition> candidates, Pick pick) {
    if (pick == Pick.TEST_ANY || pick == Pick.TEST_ALL) {
      return test(candidates, pick == Pick.TEST_ALL);
    }
    if (candidates.stream().allMatch(Objects::isNull)) {
      return NONE;
    }
    int index =
        pick == Pick.WAIT_ANY
            ? decide(ChoiceKind.WAIT, () -> requests.complete(candidates))
            : decide(ChoiceKind.ONE_MORE, () -> withFailure(requests.complete(candidates), false));
    requests.watch(numbered, candidates);
    return index;
  }

  private int test(List<@Nullable WaitCondition> candidates, boolean needsAll) {
    // A condition that is no operation is made anew for each poll, so its class stands for it.
    List<?> subject =
        candidates.stream()
            .filter(Objects::nonNull)
            .map(each -> each instanceof Operation ? each : each.getClass())
            .toList();
    if (needsAll && knownComplete.contains(subject)) {
      return 0;
    }
    boolean repeated = failedPolls.contains(subject);
    Supplier<List<Integer>> successes =
        () -> {
          List<Integer> complete = requests.complete(candidates);
          return !needsAll ? complete : complete.size() == subject.size() ? List.of(0) : List.of();
        };
    int index =
        decide(
            repeated ? ChoiceKind.REPEATED_TEST : ChoiceKind.TEST,
            () -> withFailure(successes.get(), repeated));
    if (!repeated || index != NONE) {
      requests.watch(numbered, candidates);
    }
    notePoll(subject, index);
    if (needsAll && index == 0 && subject.get(0) instanceof Operation) {
      knownComplete.add(subject);
    }
    return index;
  }
}
