package dev.huddlempi.trace.tool;

import dev.huddlempi.agrona.IoUtil;
import dev.huddlempi.agrona.collections.IntArrayList;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.Journal;
import dev.huddlempi.trace.Kind;
import dev.huddlempi.trace.Scripts;
import dev.huddlempi.trace.Site;
import dev.huddlempi.transport.protocol.Tracer;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes a journal out as {@link Scripts}, and deletes them when the launcher is done with them.
 */
final class Prompter {
  /** Steps are appended in pieces, so that no file stays open for each thread of each rank. */
  private static final int PIECE_BYTES = 32 * 1024;

  private final Path directory;
  private final List<Part> parts;

  private static final class Part {
    final List<String> threads = new ArrayList<>();
    final List<ByteArrayOutputStream> steps = new ArrayList<>();
    final List<Site> sites = new ArrayList<>();
    final IntArrayList found = new IntArrayList();
  }

  private Prompter(Path directory, int ranks) {
    this.directory = directory;
    parts = Stream.generate(Part::new).limit(ranks).toList();
  }

  static void run(Journal journal) throws IOException, LaunchException {
    Tool.outliveSignals();
    Path directory = Files.createTempDirectory("huddle-replay-").toAbsolutePath();
    try {
      Prompter prompter = new Prompter(directory, journal.ranks());
      prompter.finish(
          JournalReader.read(journal, prompter::on).filter(end -> end.status() == 0).isPresent());
      Tool.sayReady(directory.toString());
      System.in.transferTo(OutputStream.nullOutputStream());
    } finally {
      IoUtil.delete(directory.toFile(), true);
    }
  }

  private void on(int rank, Kind kind, long[] numbers, String[] texts) throws IOException {
    Part part = parts.get(rank);
    switch (kind) {
      case THREAD -> {
        part.threads.add(texts[0]);
        part.steps.add(new ByteArrayOutputStream());
      }
      case SITE -> part.sites.add(Calls.site(numbers, texts));
      case ENTER -> step(rank, numbers[0], kind, numbers[2], 0, 0);
      case SEND -> step(rank, numbers[0], kind, numbers[2], numbers[4], 0);
      case SEEK -> step(rank, numbers[0], kind, numbers[2], numbers[4], numbers[5]);
      case COLLECTIVE -> step(rank, numbers[0], kind, numbers[3], 0, 0);
      case PUT, GET -> step(rank, numbers[0], kind, numbers[2], 0, 0);
      case CHOICE -> step(rank, numbers[0], kind, numbers[1], 0, 0);
      case SETTLE -> {
        while (part.found.size() <= numbers[0]) {
          part.found.addInt(Tracer.NOT_RECORDED);
        }
        part.found.setInt((int) numbers[0], (int) numbers[1]);
      }
      default -> {}
    }
  }

  private void step(int rank, long thread, Kind kind, long... fields) throws IOException {
    ByteArrayOutputStream steps = parts.get(rank).steps.get((int) thread);
    DataOutputStream out = new DataOutputStream(steps);
    out.writeInt(kind.ordinal());
    for (long field : fields) {
      out.writeInt((int) field);
    }
    if (steps.size() >= PIECE_BYTES) {
      flush(rank, (int) thread);
    }
  }

  private void flush(int rank, int thread) throws IOException {
    ByteArrayOutputStream steps = parts.get(rank).steps.get(thread);
    try (FileOutputStream file =
        new FileOutputStream(Scripts.steps(directory, rank, thread), true)) {
      steps.writeTo(file);
    }
    steps.reset();
  }

  private void finish(boolean whole) throws IOException {
    for (int rank = 0; rank < parts.size(); rank++) {
      Part part = parts.get(rank);
      for (int thread = 0; thread < part.threads.size(); thread++) {
        flush(rank, thread);
      }
      new Scripts(part.threads, part.sites, part.found.toIntArray(), whole).write(directory, rank);
    }
  }
}
