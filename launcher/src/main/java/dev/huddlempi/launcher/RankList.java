package dev.huddlempi.launcher;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Formats sets of ranks for messages. */
public final class RankList {
  private RankList() {}

  /** "1 rank", "2 ranks" and so on. */
  public static String count(int ranks) {
    return ranks + (ranks == 1 ? " rank" : " ranks");
  }

  /** Such as "rank 2", or "ranks 0-3, 5". */
  public static String describe(Collection<Integer> unsorted) {
    List<Integer> ranks = List.copyOf(new TreeSet<>(unsorted));
    StringJoiner text = new StringJoiner(", ", ranks.size() == 1 ? "rank " : "ranks ", "");
    int first = 0;
    while (first < ranks.size()) {
      int last = first;
      while (last + 1 < ranks.size() && ranks.get(last + 1) == ranks.get(last) + 1) {
        last++;
      }
      text.add(ranks.get(first) + (last == first ? "" : "-" + ranks.get(last)));
      first = last + 1;
    }
    return text.toString();
  }

  /** The ranks of a list such as "0-3, 5". */
  public static List<Integer> parse(String list) {
    List<Integer> ranks = new ArrayList<>();
    for (String range : list.split(", ", -1)) {
      String[] ends = range.split("-", -1);
      IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]))
          .forEach(ranks::add);
    }
    return ranks;
  }

  public static String range(int first, int count) {
    return describe(IntStream.range(first, first + count).boxed().toList());
  }

  /** Such as "ranks 0-2 called barrier, but rank 3 called bcast". */
  public static String describeCalls(Map<String, List<Integer>> ranksByCall) {
    StringJoiner text = new StringJoiner(", but ");
    ranksByCall.forEach((call, ranks) -> text.add(describe(ranks) + " called " + call));
    return text.toString();
  }
}
