package dev.huddlempi.launcher;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Names several ranks in few words. */
public final class RankList {
  private RankList() {}

  /** For ranks in ascending order: "rank 2", or "ranks 0-3, 5". */
  public static String describe(List<Integer> ranks) {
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

  public static String range(int first, int count) {
    return describe(IntStream.range(first, first + count).boxed().toList());
  }
}
