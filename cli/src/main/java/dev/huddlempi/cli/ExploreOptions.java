package dev.huddlempi.cli;

import dev.huddlempi.cli.options.Options;
import dev.huddlempi.cli.options.ReportedRun;
import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.launcher.Problem;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.platform.Executables;
import dev.huddlempi.launcher.platform.OperatingSystem;
import dev.huddlempi.simulator.explore.Budget;
import dev.huddlempi.simulator.explore.Verdict;
import dev.huddlempi.simulator.rerun.ProgramSearch;
import dev.huddlempi.simulator.schedule.Order;
import dev.huddlempi.simulator.schedule.OrderedJob;
import dev.huddlempi.trace.CountedJob;
import dev.huddlempi.trace.report.Exploration;
import dev.huddlempi.trace.report.Finding;
import dev.huddlempi.trace.report.Report;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code --explore} with its budget, and {@code --order}. */
record ExploreOptions(ParseResult parsed) {
  private static final String EXPLORE = "--explore";
  private static final String MAX_RUNS = "--max-runs";
  private static final String MAX_SECONDS = "--max-seconds";
  private static final String ORDER = "--order";

  static void declare(CommandSpec spec) {
    Options.addFlag(spec, EXPLORE, "Run the program in every order that MPI allows, with --check.");
    Options.add(
        spec,
        MAX_RUNS,
        int.class,
        "N",
        "With --explore: stop after N runs. Default: " + Budget.USUAL_RUNS + ".");
    Options.add(
        spec,
        MAX_SECONDS,
        int.class,
        "SECONDS",
        "With --explore: stop after this time. Default: " + Budget.USUAL_SECONDS + ".");
    Options.add(
        spec, ORDER, String.class, "ORDER", "Run once, in an order that --explore has reported.");
  }

  boolean explores() {
    return parsed.hasMatchedOption(EXPLORE);
  }

  boolean isScheduled() {
    return explores() || parsed.hasMatchedOption(ORDER);
  }

  /** Turns {@code --check} on, and refuses the options that do not go with these. */
  void addTo(JobProperties properties) throws LaunchException {
    for (String limit : List.of(MAX_RUNS, MAX_SECONDS)) {
      refuseIf(
          parsed.hasMatchedOption(limit) && !explores(), limit + " works only with " + EXPLORE);
      int value = parsed.matchedOptionValue(limit, 1);
      refuseIf(value < 1, limit + " " + value + ": give a number of 1 or more");
    }
    if (!isScheduled()) {
      return;
    }
    String own = explores() ? EXPLORE : ORDER;
    for (String other : List.of("--seed", "--replay", "--threads", "--simulate")) {
      refuseIf(parsed.hasMatchedOption(other), own + " does not go with " + other);
    }
    for (String other : List.of(ORDER, "--trace", "--debug")) {
      refuseIf(
          explores() && parsed.hasMatchedOption(other),
          other
              + " is for one run. Use it without "
              + EXPLORE
              + ", in the command that a failure prints");
    }
    properties.refuse(JobProperties.SEED, "it does not go with " + own);
    properties.refuse(JobProperties.THREADS, "it does not go with " + own);
    properties.setFromOption(JobProperties.CHECK, true);
  }

  private void refuseIf(boolean wrong, String problem) {
    if (wrong) {
      throw Options.usageError(parsed, problem);
    }
  }

  /** The same program, whose ranks can load the scheduler if they need it. */
  Program applyTo(Program program) {
    return isScheduled()
        ? program.withCode(program.code().withOwnJar(Dialect.SIMULATOR_JAR))
        : program;
  }

  /** What a single run needs besides another extension. */
  JobExtension extend(JobExtension other) {
    if (!parsed.hasMatchedOption(ORDER)) {
      return other;
    }
    try {
      Order order = Order.parse(parsed.matchedOptionValue(ORDER, ""));
      return new OrderedJob(order, parsed.hasMatchedOption("--debug")).andThen(other);
    } catch (LaunchException e) {
      throw Options.usageError(parsed, ORDER + ": " + e.getMessage());
    }
  }

  int explore(
      Program program, JobStreams streams, Duration runLimit, @Nullable ReportedRun reported)
      throws LaunchException, InterruptedException {
    Budget budget =
        new Budget(
            parsed.matchedOptionValue(MAX_RUNS, Budget.USUAL_RUNS),
            Duration.ofSeconds(parsed.matchedOptionValue(MAX_SECONDS, Budget.USUAL_SECONDS)));
    Consumer<String> progress =
        OperatingSystem.isInteractive() ? line -> System.err.printf("\r%-70s\r", line) : line -> {};
    ProgramSearch search =
        reported == null
            ? new ProgramSearch(program, runLimit, JobExtension.NONE, () -> {})
            : new ProgramSearch(program, runLimit, reported.job(), reported.job()::endRun);
    ProgramSearch.Finding finding = search.search(budget, streams, progress);
    Verdict verdict = finding.verdict();
    System.err.println(verdict.describe());
    if (verdict.kind() == Verdict.Kind.FAILED) {
      System.err.println(
          "This command repeats it. Add --debug RANK for a debugger, or --trace DIR for a timeline.");
      System.err.println("  " + commandFor(verdict.last().order(), program.ranks()));
    }
    if (reported != null) {
      reported.setSearch(reportOf(finding, reported, program.ranks()));
    }
    return finding.status();
  }

  private Report reportOf(ProgramSearch.Finding found, ReportedRun reported, int ranks) {
    Verdict verdict = found.verdict();
    CountedJob job = reported.job();
    return switch (verdict.kind()) {
      case COMPLETE, INCOMPLETE ->
          new Report(
                  Outcome.SUCCESS,
                  found.status(),
                  found.warnings().stream()
                      .map(text -> new Finding(text, List.of(), List.of()))
                      .toList())
              .with(job.firstRun(), exploration(verdict, !verdict.outputNote().isEmpty(), null));
      case UNREPEATABLE ->
          new Report(
                  Outcome.NO_VERDICT,
                  found.status(),
                  List.of(new Finding(verdict.describe(), List.of(), List.of())))
              .with(job.firstRun(), exploration(verdict, null, null));
      case FAILED -> {
        Order order = verdict.last().order();
        List<Finding> choices =
            verdict.last().realChoices().stream()
                .map(step -> Finding.of(Problem.of(step.describe(), List.of(step.rank()))))
                .toList();
        var failure =
            new Exploration.Failure(
                order.toString(), order.buffered(), choices, commandFor(order, ranks));
        yield reported
            .ofLastJob(found.status())
            .with(job.lastRun(), exploration(verdict, null, failure));
      }
    };
  }

  private static Exploration exploration(
      Verdict verdict, @Nullable Boolean outputsDiffer, Exploration.@Nullable Failure failure) {
    return new Exploration(
        Report.nameOf(verdict.kind()), verdict.runs(), verdict.orders(), outputsDiffer, failure);
  }

  /** This command line, with an order in place of the search, and without its report. */
  private String commandFor(Order order, int ranks) {
    boolean onPath = !Executables.find("huddle", Dialect.LIB, System.getenv()).isEmpty();
    Path script = Dialect.LIB.resolveSibling("bin").resolve("huddle");
    List<String> words =
        new ArrayList<>(
            List.of(onPath ? "huddle" : script.toString(), "run", ORDER, order.toString()));
    if (!parsed.hasMatchedOption("-np")) {
      words.addAll(List.of("-np", "" + ranks));
    }
    List<String> given = parsed.expandedArgs();
    List<String> program = Options.programWords(parsed);
    for (int i = given.indexOf("run") + 1; i < given.size() - program.size(); i++) {
      String name = given.get(i).split("=", 2)[0];
      if (!List.of(EXPLORE, MAX_RUNS, MAX_SECONDS, ReportedRun.OPTION).contains(name)) {
        words.add(given.get(i));
      } else if (!name.equals(EXPLORE) && name.equals(given.get(i))) {
        i++;
      }
    }
    words.addAll(program);
    return words.stream().map(Executables::quoted).collect(Collectors.joining(" "));
  }
}
