package dev.huddlempi.launcher.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.launcher.Problem;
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

/**
 * Messages of collectives that no rank had received by Finalize, which show that the ranks made
 * different calls. Ranks append them to a file, one a line, and the launcher reports them once the
 * job has ended.
 */
public final class UnmatchedCollectives {
  private static final int COLLECTIVES_SHOWN = 3;

  private final Path file;
  private final Path suppressed;

  /** One message; {@code sender} and {@code receiver} are ranks of the job. */
  public record Message(
      long context, int sequence, boolean onWorld, int sender, int receiver, String call) {
    private String format() {
      return context + " " + sequence + " " + onWorld + " " + sender + " " + receiver + " " + call;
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
    file = jobDirectory.resolve("unmatched-collectives");
    suppressed = jobDirectory.resolve("unmatched-collectives-suppressed");
  }

  public void add(Message message) throws IOException {
    append(file, message.format() + "\n");
  }

  /** Keeps the messages of all ranks from being reported. */
  public void suppressReport() throws IOException {
    append(suppressed, "");
  }

  /** Uses a stream, since an interrupt would close a channel. */
  private static void append(Path path, String text) throws IOException {
    try (OutputStream out = new FileOutputStream(path.toFile(), true)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** A line for each of the first few collectives that have unmatched messages. */
  public List<Problem> describe() throws IOException {
    if (!Files.exists(file) || Files.exists(suppressed)) {
      return List.of();
    }
    List<Message> messages =
        new ArrayList<>(Files.readAllLines(file).stream().map(Message::parse).toList());
    messages.sort(Comparator.comparingInt(Message::sequence).thenComparingInt(Message::sender));
    Map<List<Number>, List<Message>> byCollective = new LinkedHashMap<>();
    for (Message message : messages) {
      List<Number> collective = List.of(message.context(), message.sequence());
      byCollective.computeIfAbsent(collective, key -> new ArrayList<>()).add(message);
    }
    return byCollective.values().stream().limit(COLLECTIVES_SHOWN).map(this::describe).toList();
  }

  private Problem describe(List<Message> messages) {
    List<Integer> ranks = new ArrayList<>();
    Map<String, List<Integer>> callers = new LinkedHashMap<>();
    for (Message message : messages) {
      callers.computeIfAbsent(message.call(), call -> new ArrayList<>()).add(message.sender());
      ranks.addAll(List.of(message.sender(), message.receiver()));
    }
    String receivers = RankList.describe(messages.stream().map(Message::receiver).toList());
    String text =
        (messages.get(0).onWorld() ? "  On MPI_COMM_WORLD, " : "  On a derived communicator, ")
            + RankList.describeCalls(callers)
            + (callers.size() == 1 ? ", but " + receivers + " made no such call." : ".");
    return Problem.of(text, ranks);
  }
}
