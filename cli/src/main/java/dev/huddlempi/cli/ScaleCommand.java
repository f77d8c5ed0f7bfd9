package dev.huddlempi.cli;

import dev.huddlempi.cli.options.JobOptions;
import dev.huddlempi.cli.options.Options;
import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.cli.scale.ScalingTable;
import dev.huddlempi.cli.scale.SpeedUpPlot;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.launcher.protocol.ObjectFiles;
import dev.huddlempi.trace.ToolJvm;
import dev.huddlempi.trace.format.RunTotals;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code huddle scale}: traces a program at several sizes, and compares the runs. */
final class ScaleCommand {
  private static final String CSV = "--csv";
  private static final String PLOT = "--plot";

  /** The options that {@code huddle run} gets as they are. */
  private static final List<String> PASSED_ON =
      List.of("-cp", "--dialect", "-wdir", "--timeout", SimulateOption.SIMULATE);

  private ScaleCommand() {}

  static CommandSpec spec() {
    CommandSpec spec = ProgramOptions.spec();
    Options.add(
        spec,
        "-np -n --np",
        String.class,
        "N,N,...",
        "The numbers of ranks. Default: the powers of 2 up to the number of processors.");
    SimulateOption.declare(spec);
    Options.add(spec, CSV, Path.class, "FILE", "Also write the table to this CSV file.");
    Options.add(spec, PLOT, Path.class, "FILE", "Also plot the speed-up in this SVG file.");
    Options.add(spec, "-wdir", Path.class, "DIR", "The ranks' working directory.");
    Options.add(spec, "--timeout", int.class, "SECONDS", "End each run after this time.");
    spec.usageMessage()
        .customSynopsis(
            "huddle scale -np N,N,... [--simulate SPEC] [--csv FILE] [--plot FILE]",
            "                    (File.java | MainClass | -jar app.jar) [arguments]")
        .description("Show a program's speed-up, and where the rest is lost.")
        .footer(
            "%nExamples:",
            "  huddle scale -np 1,2,4 examples/Pi.java",
            "  huddle scale -np 1,4,16 --simulate ethernet --plot heat.svg examples/Heat.java");
    return spec;
  }

  static int execute(ParseResult parsed) throws LaunchException, InterruptedException {
    int cores = Runtime.getRuntime().availableProcessors();
    NavigableSet<Integer> sizes = sizes(parsed, cores);
    JavaCommand command = ProgramOptions.command(parsed);
    Path csv = outputFile(parsed, CSV, ".csv");
    Path plot = outputFile(parsed, PLOT, ".svg");
    String cluster = new SimulateOption(parsed).checkedSpec();
    ScalingTable table = new ScalingTable();
    int status = 0;
    try {
      Path scratch = Files.createTempDirectory("huddle-scale-");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(scratch)));
      for (int size : sizes) {
        Path journal = scratch.resolve("journal");
        status = run(parsed, command, size, journal);
        if (status != 0) {
          System.err.println("huddle: scale: the run with -np " + size + " failed.");
          break;
        }
        table.add(size, totals(journal, scratch.resolve("totals")));
        table.printLastRow(System.out);
      }
      if (table.rows().isEmpty()) {
        return status;
      }
      table.printNotes(System.out, cluster == null ? cores : Integer.MAX_VALUE);
      if (csv != null) {
        Files.writeString(csv, table.csv());
      }
      if (plot != null) {
        String where = cluster == null ? "on " + cores + " processors" : "simulated: " + cluster;
        SpeedUpPlot.write(plot, command.program(), where, table.rows());
      }
    } catch (IOException e) {
      throw new LaunchException("scale: cannot write a file", e);
    }
    return status;
  }

  private static NavigableSet<Integer> sizes(ParseResult parsed, int cores) {
    NavigableSet<Integer> sizes = new TreeSet<>();
    String list = parsed.matchedOptionValue("-np", null);
    if (list == null) {
      IntStream.iterate(1, size -> size <= cores, size -> 2 * size).forEach(sizes::add);
      return sizes;
    }
    for (String word : list.split(",", -1)) {
      if (!word.strip().matches("[0-9]{1,9}")) {
        throw Options.usageError(
            parsed, "-np " + list + ": give numbers of ranks joined by commas, such as 1,2,4,8");
      }
      int size = Integer.parseInt(word.strip());
      JobOptions.checkRanks(size, parsed);
      sizes.add(size);
    }
    return sizes;
  }

  /** Checked before the runs. The suffix keeps a forgotten file name from costing a source file. */
  private static @Nullable Path outputFile(ParseResult parsed, String option, String suffix) {
    Path file = parsed.matchedOptionValue(option, null);
    if (file == null) {
      return null;
    }
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(suffix)) {
      throw Options.usageError(parsed, option + " " + file + ": the name must end in " + suffix);
    }
    Path directory = file.toAbsolutePath().resolveSibling("");
    if (Files.isDirectory(file)
        || !Files.isDirectory(directory)
        || !Files.isWritable(Files.exists(file) ? file : directory)) {
      throw Options.usageError(parsed, option + " " + file + ": no file can be written there");
    }
    return file;
  }

  private static int run(ParseResult parsed, JavaCommand command, int size, Path journal)
      throws LaunchException, InterruptedException {
    List<String> words = new ArrayList<>(command.jvmOptions());
    words.addAll(List.of("-np=" + size, "--trace=" + journal, "--overwrite"));
    for (String option : PASSED_ON) {
      if (parsed.hasMatchedOption(option)) {
        parsed
            .matchedOption(option)
            .originalStringValues()
            .forEach(value -> words.add(option + "=" + value));
      }
    }
    if (parsed.hasMatchedOption("-jar")) {
      words.add("-jar");
    }
    words.addAll(Options.programWords(parsed));
    CommandLine run = new CommandLine(RunCommand.spec().name("huddle run")).setExpandAtFiles(false);
    return RunCommand.run(
        run.parseArgs(words.toArray(new String[0])),
        new JobStreams(OutputStream.nullOutputStream(), System.err),
        null);
  }

  private static RunTotals totals(Path journal, Path file)
      throws IOException, LaunchException, InterruptedException {
    if (ToolJvm.command(Dialect.LIB, "totals", journal, file).start().waitFor() != 0) {
      throw new LaunchException("scale: the run cannot be measured");
    }
    return ObjectFiles.consume(file, RunTotals.class);
  }

  private static void delete(Path directory) {
    if (!JobDirectory.deleteTree(directory)) {
      System.err.println("huddle: scale: cannot delete " + directory);
    }
  }
}
