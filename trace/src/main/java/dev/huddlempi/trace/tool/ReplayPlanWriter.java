package dev.huddlempi.trace.tool;

import dev.huddlempi.agrona.IoUtil;
import dev.huddlempi.agrona.collections.IntArrayList;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.Journal;
import dev.huddlempi.trace.format.ReplayPlan;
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

/** Turns a journal into a {@link ReplayPlan} for each rank, and deletes those after the job. */
final class ReplayPlanWriter {
  /** Steps are appended in pieces of this size, to avoid an open file for every thread. */
  private static final int FLUSH_BYTES = 32 * 1024;

  private final Path directory;
  private final List<RankPlan> plans;

  private static final class RankPlan {
    final List<String> threads = new ArrayList<>();
    final List<ByteArrayOutputStream> steps = new ArrayList<>();
    final List<CallSite> sites = new ArrayList<>();
    final IntArrayList matchedSources = new IntArrayList();
  }

  private ReplayPlanWriter(Path directory, int ranks) {
    this.directory = directory;
    plans = Stream.generate(RankPlan::new).limit(ranks).toList();
  }

  static void run(Journal journal) throws IOException, LaunchException {
    ToolMain.delayShutdown();
    Path directory = Files.createTempDirectory("huddle-replay-").toAbsolutePath();
    try {
      ReplayPlanWriter writer = new ReplayPlanWriter(directory, journal.ranks());
      writer.finish(
          JournalReader.read(journal, writer::on).filter(end -> end.status() == 0).isPresent());
      ToolMain.signalReady(directory.toString());
      System.in.transferTo(OutputStream.nullOutputStream());
    } finally {
      IoUtil.delete(directory.toFile(), true);
    }
  }

  private void on(int rank, EventKind kind, long[] numbers, String[] texts) throws IOException {
    RankPlan plan = plans.get(rank);
    switch (kind) {
      case THREAD -> {
        plan.threads.add(texts[0]);
        plan.steps.add(new ByteArrayOutputStream());
      }
      case SITE -> plan.sites.add(CallSite.ofEvent(numbers, texts));
      case ENTER -> step(rank, numbers[0], kind, numbers[2], 0, 0);
      case SEND -> step(rank, numbers[0], kind, numbers[2], numbers[4], 0);
      case POST -> step(rank, numbers[0], kind, numbers[2], numbers[4], numbers[5]);
      case COLLECTIVE -> step(rank, numbers[0], kind, numbers[3], 0, 0);
      case PUT, GET -> step(rank, numbers[0], kind, numbers[2], 0, 0);
      case CHOICE -> step(rank, numbers[0], kind, numbers[1], 0, 0);
      case MATCH -> {
        while (plan.matchedSources.size() <= numbers[0]) {
          plan.matchedSources.addInt(Tracer.NOT_RECORDED);
        }
        plan.matchedSources.setInt((int) numbers[0], (int) numbers[1]);
      }
      default -> {}
    }
  }

  private void step(int rank, long thread, EventKind kind, long... fields) throws IOException {
    ByteArrayOutputStream steps = plans.get(rank).steps.get((int) thread);
    DataOutputStream out = new DataOutputStream(steps);
    out.writeInt(kind.ordinal());
    for (long field : fields) {
      out.writeInt((int) field);
    }
    if (steps.size() >= FLUSH_BYTES) {
      flush(rank, (int) thread);
    }
  }

  private void flush(int rank, int thread) throws IOException {
    ByteArrayOutputStream steps = plans.get(rank).steps.get(thread);
    try (FileOutputStream file =
        new FileOutputStream(ReplayPlan.stepsFile(directory, rank, thread), true)) {
      steps.writeTo(file);
    }
    steps.reset();
  }

  private void finish(boolean isComplete) throws IOException {
    for (int rank = 0; rank < plans.size(); rank++) {
      RankPlan plan = plans.get(rank);
      for (int thread = 0; thread < plan.threads.size(); thread++) {
        flush(rank, thread);
      }
      new ReplayPlan(plan.threads, plan.sites, plan.matchedSources.toIntArray(), isComplete)
          .write(directory, rank);
    }
  }
}
