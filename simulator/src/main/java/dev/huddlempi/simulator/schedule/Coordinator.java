package dev.huddlempi.simulator.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.simulator.protocol.ControlFile;
import dev.huddlempi.simulator.protocol.Event;
import dev.huddlempi.simulator.protocol.Mode;
import dev.huddlempi.simulator.protocol.Pause;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.segment.JobSegment;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Drives the runs of one job, from its launcher's JVM. It lets the ranks run until none can go on,
 * so that every option has appeared that can, and then decides one choice.
 */
public final class Coordinator {
  /** The option that gives a rank's JVM a scheduler. */
  public static final String JVM_OPTION = "-D" + Scheduling.PROPERTY + "=OrderScheduler";

  private final ControlFile control;
  private final JobSegment segment;
  private final ByteArrayOutputStream inputRead = new ByteArrayOutputStream();

  /** Must come before any rank of the job starts. */
  public Coordinator(Path jobDirectory, Program program) throws IOException {
    control = ControlFile.create(jobDirectory, program.ranks());
    segment = JobSegment.open(jobDirectory);
  }

  /** What the ranks have read of the launcher's standard input, in all runs. */
  public byte[] inputRead() {
    return inputRead.toByteArray();
  }

  /** Tells the ranks that there is no further run. */
  public void endRuns() {
    control.setMode(Mode.ENDED);
  }

  /** Starts a run, whose choices then wait for {@link Driving#drive}. */
  public Driving begin(Order order) {
    control.beginRun(order.buffered() ? Mode.BUFFERED : Mode.UNBUFFERED);
    return new Driving(order);
  }

  /** A run in progress. */
  public final class Driving {
    private final Order order;
    private final int ranks = control.ranks();
    private final RunModel model = new RunModel(ranks);
    private final Chooser chooser;
    private final long[] sends = new long[ranks];
    private final List<RankOutput> outputs = Stream.generate(RankOutput::new).limit(ranks).toList();
    private int finished;
    private String refusal = "";

    private Driving(Order order) {
      this.order = order;
      chooser = new Chooser(order, model, ranks);
    }

    /**
     * Makes the run's choices. Afterwards timing decides, so that the launcher can report a
     * deadlock as it does in any job.
     *
     * @param ended whether the ranks have stopped running the program, for whatever reason
     * @param late whether to give up on a run that is still going
     */
    public Run drive(BooleanSupplier ended, BooleanSupplier late) {
      Pause pause = new Pause();
      Run.Ending ending = null;
      while (ending == null) {
        boolean over = ended.getAsBoolean();
        boolean quiescent = control.isQuiescent();
        if (control.read(this::onEvent) || quiescent) {
          pause.reset();
        }
        if (!refusal.isEmpty()) {
          ending = Run.Ending.REFUSED;
        } else if (over) {
          ending = Run.Ending.ENDED;
        } else if (late.getAsBoolean()) {
          ending = Run.Ending.LATE;
        } else if (quiescent) {
          ending = decide();
        } else {
          control.noteRanksWithoutMpi(segment);
          pause.run();
        }
      }
      control.setMode(Mode.FREE);
      return new Run(
          order,
          ending,
          chooser.steps(),
          chooser.usefulSteps(),
          model.stepsWithLateOptions(),
          Arrays.stream(sends).boxed().toList(),
          outputs.stream().map(RankOutput::result).toList(),
          refusal);
    }

    /** Returns null if the run goes on. */
    private Run.@Nullable Ending decide() {
      if (IntStream.range(0, ranks).allMatch(control::isDone)) {
        return finished == ranks ? Run.Ending.FINISHED : Run.Ending.ENDED;
      }
      if (chooser.pollsInVain()) {
        return Run.Ending.POLLS_IN_VAIN;
      }
      for (Chooser.Turn turn = chooser.next(); turn != null; turn = chooser.next()) {
        // A rank that has ended without Finalize may have left a receive open.
        if (!control.isDone(turn.rank())) {
          control.decide(turn.rank(), turn.decision());
          return null;
        }
      }
      return Run.Ending.STUCK;
    }

    private void onEvent(Event event) {
      int rank = event.rank();
      switch (event.type()) {
        case PRINTED -> outputs.get(rank).add(event.bytes());
        case READ -> inputRead.writeBytes(event.bytes());
        case FINISHED -> finished++;
        case REFUSED -> refusal = new String(event.bytes(), UTF_8);
        case SENT -> {
          sends[rank] =
              (sends[rank] * 31 + event.intAt(0) + 1) * 0x9e37_79b9_7f4a_7c15L + event.intAt(2);
          chooser.noteProgress();
          model.apply(event);
        }
        default -> model.apply(event);
      }
    }
  }
}
