package dev.huddlempi.trace.report;

import dev.huddlempi.launcher.Problem;
import dev.huddlempi.launcher.RankList;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line of the program.
 *
 * @param rank null for an error of the compiler
 * @param call the MPI method as the source spells it; null if the rank was in none
 */
public record Site(@Nullable Integer rank, @Nullable String call, String file, int line) {
  private static final String FILE_AND_LINE = "(?<file>[^\\s:()]+\\.[a-z]+):(?<line>\\d{1,9})";

  /** A rank writes a call as "recv at Heat.java:41", also when it passes it to another. */
  private static final Pattern CALL =
      Pattern.compile("(?<![\\w$])(?<call>(?:new )?[\\w$]+) at " + FILE_AND_LINE);

  /**
   * The end of a text that says whose call follows: "ranks 0-2: ", "rank 1's " or "rank 1 sent 3
   * ints by ". Any other call is that of the text's own rank.
   */
  private static final Pattern CALLERS =
      Pattern.compile(
          "(?<!to |for )\\b[Rr]anks? (\\d{1,4}(?:(?:-|, )\\d{1,4})*)(?:'s|:| called| calls|[ ,](?:(?!\\brank ).)*\\bby) $");

  /**
   * The last words of a state outside MPI, such as "running at Heat.java:41", which are no calls.
   */
  private static final Set<String> STATES = Set.of("running", "MPI", "call");

  /** A frame of a stack trace that is neither the JDK's, which names a module, nor Huddle's. */
  private static final Pattern PROGRAM_FRAME =
      Pattern.compile(
          "(?m)^\\tat (?!dev\\.huddlempi\\.|mpi\\.)[^/(\\s]+\\(" + FILE_AND_LINE + "\\)");

  /** The calls that a rank's text names, or else the line at which its exception was thrown. */
  static List<Site> allIn(Problem.Part part) {
    List<Site> sites = new ArrayList<>();
    int end = 0;
    for (Matcher call = CALL.matcher(part.text()); call.find(); end = call.end()) {
      String name = STATES.contains(call.group("call")) ? null : call.group("call");
      Matcher callers = CALLERS.matcher(part.text()).region(end, call.start());
      for (int rank : callers.find() ? RankList.parse(callers.group(1)) : List.of(part.rank())) {
        sites.add(at(call, rank, name));
      }
    }
    Matcher frame = PROGRAM_FRAME.matcher(part.text());
    return sites.isEmpty() && frame.find() ? List.of(at(frame, part.rank(), null)) : sites;
  }

  private static Site at(Matcher place, int rank, @Nullable String call) {
    return new Site(rank, call, place.group("file"), Integer.parseInt(place.group("line")));
  }
}
