import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Grades a folder that has one directory for each student, and prints the grades as CSV.
 *
 * <p>The exercise: in Squares.java, rank 0 broadcasts the number n that it gets as its argument.
 * Each rank squares n plus its rank, and rank 0 prints the sum of the squares.
 *
 * <pre>
 * java -cp lib/trace/gson.jar examples/grading/Grade.java examples/grading/submissions results
 * </pre>
 */
public class Grade {
  static final String PROGRAM = "Squares.java";
  static final String RANKS = "3";
  static final String ARGUMENT = "10";
  static final String EXPECTED = "365";
  static final String REQUIRED_CALL = "bcast";
  static final String SECONDS_PER_RUN = "30";
  static final String SECONDS_PER_STUDENT = "60";

  record Result(String grade, String detail) {}

  public static void main(String[] args) throws Exception {
    if (args.length != 2 || !Files.isDirectory(Path.of(args[0]))) {
      System.err.println("usage: Grade SUBMISSIONS RESULTS, where SUBMISSIONS is a directory");
      System.exit(2);
    }
    List<Path> students;
    try (Stream<Path> entries = Files.list(Path.of(args[0]))) {
      students = entries.filter(Files::isDirectory).sorted().toList();
    }
    printRow("student", "grade", "detail");
    for (Path student : students) {
      String name = student.getFileName().toString();
      Result result = grade(student, Files.createDirectories(Path.of(args[1], name)));
      printRow(name, result.grade(), result.detail());
    }
  }

  /** Explores one submission, and leaves its report and its output in {@code results}. */
  static Result grade(Path student, Path results) throws Exception {
    Path report = results.resolve("report.json").toAbsolutePath();
    Path output = results.resolve("output.txt");
    Path errors = results.resolve("errors.txt");
    Files.deleteIfExists(report);
    // Windows would let a batch file interpret the student's name, so Huddle's jar is run directly.
    Path home = huddleHome();
    ProcessBuilder huddle =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "@" + home.resolve("config/launcher.args"),
            "-jar",
            home.resolve("lib/huddle-cli.jar").toString());
    huddle
        .command()
        .addAll(List.of("run", "-np", RANKS, "--explore", "--report", report.toString()));
    huddle
        .command()
        .addAll(List.of("--timeout", SECONDS_PER_RUN, "--max-seconds", SECONDS_PER_STUDENT));
    huddle.command().addAll(List.of("-Xmx256m", PROGRAM, ARGUMENT));
    huddle.directory(student.toFile()).redirectOutput(output.toFile());
    Process process = huddle.redirectError(errors.toFile()).start();
    process.getOutputStream().close();
    process.waitFor();
    if (!Files.exists(report)) {
      return new Result("no-report", "see " + errors);
    }
    return judge(JsonParser.parseString(Files.readString(report)).getAsJsonObject(), output);
  }

  static Result judge(JsonObject report, Path output) throws IOException {
    if (report.get("schema").getAsInt() != 1) {
      throw new IllegalStateException("this grader reads only version 1 of the report");
    }
    String outcome = report.get("outcome").getAsString();
    if (!outcome.equals("success")) {
      return new Result(outcome, describeFailure(report));
    }
    JsonObject search = report.getAsJsonObject("exploration");
    String printed = new String(Files.readAllBytes(output), StandardCharsets.UTF_8).strip();
    if (!printed.equals(EXPECTED)) {
      return new Result("wrong-answer", printed.substring(0, Math.min(printed.length(), 80)));
    }
    if (search.get("outputsDiffer").getAsBoolean()) {
      return new Result("wrong-answer", "the output differs between runs");
    }
    if (!report.getAsJsonObject("counts").getAsJsonObject("byCall").has(REQUIRED_CALL)) {
      return new Result("missing-call", "never calls " + REQUIRED_CALL);
    }
    boolean complete = search.get("verdict").getAsString().equals("complete");
    return new Result(complete ? "pass" : "unproved", "orders tried: " + search.get("orders"));
  }

  /** The first line of the program that a finding names, and the order that has led to it. */
  static String describeFailure(JsonObject report) {
    String place =
        report.getAsJsonArray("findings").asList().stream()
            .flatMap(finding -> finding.getAsJsonObject().getAsJsonArray("sites").asList().stream())
            .map(site -> site.getAsJsonObject())
            .map(site -> site.get("file").getAsString() + ":" + site.get("line"))
            .findFirst()
            .orElse("see errors.txt");
    if (report.get("exploration") instanceof JsonObject search
        && search.get("failure") instanceof JsonObject failure
        && !failure.getAsJsonArray("choices").isEmpty()) {
      return place + " in order " + failure.get("order").getAsString();
    }
    return place;
  }

  /** Gson's jar is lib/trace/gson.jar in Huddle's directory. */
  static Path huddleHome() throws Exception {
    var gson = JsonParser.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(gson.toURI()).getParent().getParent().getParent();
  }

  static void printRow(String... cells) {
    System.out.println(Stream.of(cells).map(Grade::asText).collect(Collectors.joining(",")));
  }

  /** A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. */
  static String asText(String cell) {
    String line = cell.replaceAll("\\p{Cntrl}", " ");
    String text = line.matches("(?s)\\s*[-=+@].*") ? "'" + line : line;
    return '"' + text.replace("\"", "\"\"") + '"';
  }
}
