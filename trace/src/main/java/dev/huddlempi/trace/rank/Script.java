package dev.huddlempi.trace.rank;

import dev.huddlempi.launcher.RankProcess;
import dev.huddlempi.trace.Kind;
import dev.huddlempi.trace.Scripts;
import dev.huddlempi.trace.Site;
import dev.huddlempi.transport.protocol.Tracer;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's way through its recorded steps. It compares calls by name, and not by line, so that
 * a program may be edited between two runs.
 */
final class Script {
  private final RankProcess process;
  private final DataInputStream steps;

  /** Null while there is nothing to follow. */
  private @Nullable Scripts scripts;

  private long calls;
  private @Nullable Site site;
  private Kind kind = Kind.END;
  private int first;
  private int second;
  private int third;

  /** A thread is known by its name, and by how many of that name came before it. */
  Script(RankProcess process, @Nullable Scripts scripts, String thread, int namesakes) {
    this.process = process;
    this.scripts = scripts;
    steps =
        new DataInputStream(
            scripts == null ? InputStream.nullInputStream() : open(scripts, thread, namesakes));
  }

  private InputStream open(Scripts all, String thread, int namesakes) {
    String name = Events.shortened(thread);
    int[] recorded =
        IntStream.range(0, all.threads().size())
            .filter(i -> all.threads().get(i).equals(name))
            .toArray();
    Path directory = Path.of(System.getProperty(Recorder.SCRIPTS_PROPERTY));
    try {
      return namesakes < recorded.length
          ? new BufferedInputStream(
              new FileInputStream(Scripts.steps(directory, process.rank(), recorded[namesakes])))
          : InputStream.nullInputStream();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the next step, and returns whether there is still a record to follow. */
  private boolean advance() {
    if (scripts == null) {
      return false;
    }
    try {
      kind = Kind.of(steps.readInt());
      first = steps.readInt();
      second = steps.readInt();
      third = steps.readInt();
    } catch (EOFException end) {
      kind = Kind.END;
      scripts = scripts.whole() ? scripts : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return scripts != null;
  }

  void enter(Site entered) {
    site = entered;
    calls++;
    if (advance() && !(kind == Kind.ENTER && recordedSite().call().equals(entered.call()))) {
      diverge("", recordedStep());
    }
  }

  void expect(Kind done, int peer, int tag) {
    if (advance() && (kind != done || first != peer || second != tag)) {
      diverge(" has " + describe(done, peer, tag), recordedStep());
    }
  }

  /** Of the step just taken, which was a seek. */
  int found() {
    return scripts == null || third >= scripts.found().length
        ? Tracer.NOT_RECORDED
        : scripts.found()[third];
  }

  int choice() {
    if (!advance()) {
      return Tracer.NOT_RECORDED;
    }
    if (kind != Kind.CHOICE) {
      diverge(" has a request to test", recordedStep());
    }
    return first;
  }

  private Site recordedSite() {
    return Objects.requireNonNull(scripts).sites().get(first);
  }

  private String recordedStep() {
    return switch (kind) {
      case ENTER -> "called " + recordedSite();
      case SEND, SEEK, COLLECTIVE, PUT, GET -> "had " + describe(kind, first, second);
      case CHOICE -> "had a request to test";
      default -> "made no further call on this thread";
    };
  }

  private static String describe(Kind step, int peer, int tag) {
    String rank = peer == Kind.ANY ? "any rank" : "rank " + peer;
    String envelope = rank + (tag == Kind.ANY ? " with any tag" : " with tag " + tag);
    return switch (step) {
      case SEND -> "a message to " + envelope;
      case SEEK -> "a receive or probe from " + envelope;
      case COLLECTIVE ->
          peer < 0 ? "a collective without a root" : "a collective with root " + peer;
      case PUT -> "a write to the window of " + rank;
      default -> "a read from the window of " + rank;
    };
  }

  /** Does not return. */
  void diverge(String now, String recorded) {
    process.fail(
        1,
        "huddle: replay: rank %d departs from the record in call number %d of thread \"%s\": %s%s.%nIn the record it %s."
            .formatted(
                process.rank(), calls, Thread.currentThread().getName(), site, now, recorded));
  }
}
