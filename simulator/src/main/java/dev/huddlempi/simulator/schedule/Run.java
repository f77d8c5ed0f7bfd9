package dev.huddlempi.simulator.schedule;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What has happened in one run.
 *
 * @param usefulSteps how many of the steps lead to orders that no other run reaches
 * @param lateOptions the steps whose choices could have waited for another option
 * @param sends for each rank, a hash of the destinations and tags of its messages
 * @param outputs for each rank, the start of its standard output, and a checksum of the rest
 * @param refusal with {@link Ending#REFUSED}, what the program does, in words that follow "it"
 */
public record Run(
    Order order,
    Ending ending,
    List<Step> steps,
    int usefulSteps,
    BitSet lateOptions,
    List<Long> sends,
    List<Output> outputs,
    String refusal) {

  /** The most steps of one run whose other options are tried. */
  public static final int MOST_STEPS = Causality.MOST_PHASES;

  /** Why the coordinator has stopped driving a run. */
  public enum Ending {
    /** Every rank has finished the program, and can run it again. */
    FINISHED,
    /** Every rank has ended, or the job has. */
    ENDED,
    /** No rank could go on, and there was no choice to make. */
    STUCK,
    /** Some ranks have polled in vain for long, and all others were waiting. */
    POLLS_IN_VAIN,
    /** The run was still going at its deadline. */
    LATE,
    /** The program does something that the scheduler cannot control. */
    REFUSED
  }

  /** One rank's standard output. */
  public record Output(String start, long checksum) {}

  public Run asRefused(String whatItDoes) {
    return new Run(
        order, Ending.REFUSED, steps, usefulSteps, lateOptions, sends, outputs, whatItDoes);
  }

  /** Whether each step has had the option that the order names for it. */
  public boolean followsOrder() {
    return order.picks().entrySet().stream()
        .allMatch(
            pick ->
                pick.getKey() < steps.size() && steps.get(pick.getKey()).pick() == pick.getValue());
  }

  /** The steps at which another order would have gone differently. */
  public List<Step> realChoices() {
    return IntStream.range(0, steps.size())
        .filter(i -> !steps.get(i).isVain())
        .filter(
            i ->
                steps.get(i).options().size() > 1
                    || lateOptions.get(i)
                    || steps.get(i).pick() != 0
                    || steps.get(i).kind().isOfWindow()
                    || followsWait(i))
        .mapToObj(steps::get)
        .toList();
  }

  private boolean followsWait(int index) {
    Step step = steps.get(index);
    return order.picks().headMap(index).keySet().stream()
        .map(steps::get)
        .anyMatch(earlier -> earlier.rank() == step.rank() && earlier.number() == step.number());
  }
}
