package dev.huddlempi.simulator.explore;

import dev.huddlempi.simulator.schedule.Run;
import dev.huddlempi.simulator.schedule.Step;
import java.util.ArrayList;
import java.util.List;

/**
 * What a search has found.
 *
 * @param orders how many different outcomes of the choices have passed
 * @param last the run that has failed or could not be judged, and otherwise the first run
 * @param reason for {@link Kind#INCOMPLETE} the limit that was reached; for {@link
 *     Kind#UNREPEATABLE} what the program does, in words that follow "it"
 * @param outputNote lines on how the output has differed between runs, if it has
 */
public record Verdict(
    Kind kind, int runs, int orders, Run last, String reason, List<String> outputNote) {
  private static final int CHOICES_SHOWN = 30;

  /** How a search has ended. */
  public enum Kind {
    /** Every order has passed. */
    COMPLETE,
    /** No order has failed, but some are untried. */
    INCOMPLETE,
    FAILED,
    /** The program depends on more than the choices, so a search can say nothing about it. */
    UNREPEATABLE
  }

  public Verdict asUnrepeatable(String whatItDoes) {
    return new Verdict(Kind.UNREPEATABLE, runs, orders, last, whatItDoes, outputNote);
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** The verdict for the user. */
  public String describe() {
    List<String> lines = new ArrayList<>();
    String tried = "huddle: no failure in " + count(orders, "order");
    String effort = " (" + count(runs, "run") + ", with and without buffering).";
    switch (kind) {
      case COMPLETE -> lines.add(tried + ", which is all of them" + effort);
      case INCOMPLETE ->
          lines.add(
              tried
                  + effort
                  + " That is not all of them: "
                  + reason
                  + ", so an untried order may still fail.");
      case FAILED -> describeFailure(lines);
      case UNREPEATABLE -> {
        lines.add("huddle: no verdict: the program does not repeat itself. It " + reason + ".");
        lines.add(
            "To be explored, a program must do the same whenever its MPI calls do: seed its random numbers,"
                + " let no clock or earlier run's file steer it, and call MPI from one thread of one job.");
      }
    }
    lines.addAll(outputNote);
    return String.join(System.lineSeparator(), lines);
  }

  private void describeFailure(List<String> lines) {
    List<Step> choices = last.realChoices();
    lines.add(
        "huddle: run %d has failed, %s, %s"
            .formatted(
                runs,
                last.order().buffered() ? "with buffering" : "without buffering",
                choices.isEmpty() ? "before any choice was made." : "after these choices:"));
    int skipped = 0;
    for (int i = 0; i < choices.size(); i++) {
      // Of a long list, the steps that depart from the usual order and the last ones say most.
      if (choices.size() - i <= CHOICES_SHOWN || choices.get(i).pick() != 0) {
        if (skipped > 0) {
          lines.add("  (" + count(skipped, "choice") + " of the option that had waited longest)");
        }
        skipped = 0;
        lines.add("  " + choices.get(i).describe());
      } else {
        skipped++;
      }
    }
  }
}
