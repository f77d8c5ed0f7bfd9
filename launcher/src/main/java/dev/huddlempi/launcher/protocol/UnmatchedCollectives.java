package dev.huddlempi.launcher.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.launcher.RankList;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Messages of collectives that nobody had received by Finalize. Ranks append them to a file, one a
 * line, and the launcher puts the sides together once the job has ended.
 */
public final class UnmatchedCollectives {
  private static final int PLACES_SHOWN = 3;

  private final Path file;
  private final Path excuse;

  /** One message; {@code sender} and {@code holder} are ranks of the job. */
  public record Message(
      long context, int sequence, boolean onWorld, int sender, int holder, String call) {
    private String format() {
      return context + " " + sequence + " " + onWorld + " " + sender + " " + holder + " " + call;
    }

    private static Message parse(String line) {
      String[] fields = line.split(" ", 6);
      return new Message(
          Long.parseLong(fields[0]),
          Integer.parseInt(fields[1]),
          Boolean.parseBoolean(fields[2]),
          Integer.parseInt(fields[3]),
          Integer.parseInt(fields[4]),
          fields[5]);
    }
  }

  public UnmatchedCollectives(Path jobDirectory) {
    file = jobDirectory.resolve("strays");
    excuse = jobDirectory.resolve("strays-excused");
  }

  public void add(Message stray) throws IOException {
    append(file, stray.format() + "\n");
  }

  /** Keeps the strays of all ranks from being reported. */
  public void suppressReport() throws IOException {
    append(excuse, "");
  }

  /** A stream, since an interrupt would close a channel. */
  private static void append(Path path, String text) throws IOException {
    try (OutputStream out = new FileOutputStream(path.toFile(), true)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** A line for each of the first few collectives that went astray. */
  public List<String> describe() throws IOException {
    if (!Files.exists(file) || Files.exists(excuse)) {
      return List.of();
    }
    Map<List<Number>, List<Message>> byPlace = new LinkedHashMap<>();
    Files.readAllLines(file).stream()
        .map(Message::parse)
        .sorted(Comparator.comparingInt(Message::sequence).thenComparingInt(Message::sender))
        .forEach(
            stray ->
                byPlace
                    .computeIfAbsent(
                        List.of(stray.context(), stray.sequence()), place -> new ArrayList<>())
                    .add(stray));
    return byPlace.values().stream().limit(PLACES_SHOWN).map(UnmatchedCollectives::sides).toList();
  }

  private static String sides(List<Message> strays) {
    Map<String, Set<Integer>> callers = new LinkedHashMap<>();
    Set<Integer> holders = new TreeSet<>();
    for (Message stray : strays) {
      callers.computeIfAbsent(stray.call(), call -> new TreeSet<>()).add(stray.sender());
      holders.add(stray.holder());
    }
    List<String> sides = new ArrayList<>();
    callers.forEach(
        (call, ranks) -> sides.add(RankList.describe(List.copyOf(ranks)) + " called " + call));
    if (sides.size() == 1) {
      sides.add(RankList.describe(List.copyOf(holders)) + " made no such call");
    }
    return (strays.get(0).onWorld() ? "  On MPI_COMM_WORLD, " : "  On a derived communicator, ")
        + String.join(", but ", sides)
        + ".";
  }
}
