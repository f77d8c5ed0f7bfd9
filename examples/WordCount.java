import dev.huddlempi.Mpi;
import dev.huddlempi.ObjectComm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Prints the ten commonest words of the UTF-8 files that it is given. */
public class WordCount {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]+");
  private static final int SHOWN = 10;

  public static void main(String[] args) throws IOException {
    if (args.length == 0) {
      System.err.println("usage: WordCount FILE...");
      Mpi.abort(1);
    }
    Mpi.run(
        world -> {
          ObjectComm objects = world.objects();
          List<String> mine =
              objects.scatter(world.rank() == 0 ? deal(args, world.size()) : null, 0);
          objects.reduce(count(mine), WordCount::merge, 0).orElse(Map.of()).entrySet().stream()
              .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
              .limit(SHOWN)
              .forEach(word -> System.out.println(word.getValue() + " " + word.getKey()));
        });
  }

  /** Returns a list of lines for each rank. The files' lines go to the ranks in turn. */
  private static List<List<String>> deal(String[] files, int ranks) throws IOException {
    List<List<String>> hands = new ArrayList<>();
    for (int rank = 0; rank < ranks; rank++) {
      hands.add(new ArrayList<>());
    }
    int dealt = 0;
    for (String file : files) {
      for (String line : Files.readAllLines(Path.of(file))) {
        hands.get(dealt++ % ranks).add(line);
      }
    }
    return hands;
  }

  private static Map<String, Long> count(List<String> lines) {
    Map<String, Long> counts = new TreeMap<>();
    for (String line : lines) {
      WORD.matcher(line.toLowerCase(Locale.ROOT))
          .results()
          .forEach(word -> counts.merge(word.group(), 1L, Long::sum));
    }
    return counts;
  }

  /** Adds up two maps of counts. A reduction passes copies, so the left map may be changed. */
  private static Map<String, Long> merge(Map<String, Long> left, Map<String, Long> right) {
    right.forEach((word, count) -> left.merge(word, count, Long::sum));
    return left;
  }
}
