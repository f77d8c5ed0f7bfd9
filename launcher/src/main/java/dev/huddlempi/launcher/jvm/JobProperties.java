package dev.huddlempi.launcher.jvm;

import static dev.huddlempi.transport.segment.SegmentDescriptor.MAX_RANKS;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.protocol.RankEnvironment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/**
 * The {@code -Dhuddle.*} properties of a job. Every way of starting a job reads them here, and
 * either honours or refuses each one, so that none is ignored.
 *
 * @param values each is valid, and in the form that {@link #canonical} gives
 */
public record JobProperties(Map<String, String> values) {
  public static final String RANKS = "huddle.np";
  public static final String THREADS = "huddle.threads";
  public static final String TIMEOUT = "huddle.timeout";
  public static final String CHECK = "huddle.check";
  public static final String SEED = "huddle.seed";

  /** The kind of script that has started the {@code huddle} command: "sh" or "cmd". */
  public static final String SCRIPT = "huddle.script";

  private static final String MESSAGES_ONLY = "huddle.messagesOnly";

  private static final String PREFIX = "huddle.";

  /** The launcher acts on these. */
  private static final List<String> FOR_LAUNCHER = List.of(RANKS, THREADS, TIMEOUT);

  /** Each rank reads these from its own system properties. */
  private static final List<String> FOR_RANKS = List.of(CHECK, SEED, MESSAGES_ONLY);

  /** These have the prefix but are not settings of a job, so they are not refused as unknown. */
  private static final List<String> IGNORED =
      List.of(
          // The scripts in bin/ set these two.
          ClassArchive.DIRECTORY_PROPERTY,
          SCRIPT,
          // Maven passes this to tests when a user picks the version in a pom like the example's.
          "huddle.version");

  /** A JVM inherits these from the environment if a rank that is a script starts it. */
  private static final List<String> RANK_IDENTITY =
      List.of(RankEnvironment.DIRECTORY_PROPERTY, RankEnvironment.RANK_PROPERTY);

  /** Options of {@code huddle run} that a user may expect to be properties too. */
  private static final List<String> OPTIONS_ONLY =
      List.of(
          "trace",
          "replay",
          "explore",
          "order",
          "simulate",
          "report",
          "overwrite",
          "debug",
          "debug-port",
          "dialect",
          "tag-output");

  private JobProperties() {
    this(new HashMap<>());
  }

  /** The job's properties among this JVM's system properties. */
  public static JobProperties ofThisJvm() throws LaunchException {
    JobProperties properties = new JobProperties();
    Set<String> names = System.getProperties().stringPropertyNames();
    boolean isRank = names.containsAll(RANK_IDENTITY);
    for (String name : names) {
      if (!IGNORED.contains(name) && !(isRank && RANK_IDENTITY.contains(name))) {
        properties.put(name, System.getProperty(name, ""));
      }
    }
    return properties;
  }

  /** The properties of this JVM, and those among the user's options for the ranks' JVMs. */
  public static JobProperties of(List<String> jvmOptions) throws LaunchException {
    JobProperties properties = ofThisJvm();
    properties.putAll(jvmOptions);
    return properties;
  }

  /** The properties of this JVM and of all programs. One that any program sets applies to all. */
  public static JobProperties ofPrograms(List<Program> programs) throws LaunchException {
    JobProperties properties = ofThisJvm();
    for (Program program : programs) {
      StringTokenizer words =
          new StringTokenizer(JvmDefaults.environmentOptions(program.environment()), " \t\r\n\"'");
      while (words.hasMoreTokens()) {
        properties.putOption(words.nextToken(), true);
      }
      properties.putAll(program.jvmOptions());
    }
    return properties;
  }

  /** Checks the JVM options of a program that is about to be spawned. */
  public static void checkSpawned(List<String> jvmOptions) throws LaunchException {
    JobProperties properties = new JobProperties();
    properties.putAll(jvmOptions);
    for (String name : FOR_LAUNCHER) {
      properties.refuse(name, "it has no effect on a spawned job");
    }
  }

  /** The properties that {@link #applyTo} has given to a program's ranks. */
  public static JobProperties ofRanks(Program program) {
    JobProperties properties = new JobProperties();
    for (String option : program.jvmOptions()) {
      for (String name : FOR_RANKS) {
        if (option.startsWith("-D" + name + "=")) {
          properties.values.put(name, option.substring(option.indexOf('=') + 1));
        }
      }
    }
    return properties;
  }

  /** The options that a spawned program takes over from its parent's, and then its own. */
  public static List<String> forSpawned(Program parent, List<String> own) {
    List<String> options = ofRanks(parent).optionsForRanks();
    options.addAll(own);
    return options;
  }

  /** Checks this JVM, a rank that a script has started with options that no launcher has seen. */
  public static void checkStartedByScript(int ranks) throws LaunchException {
    JobProperties properties = ofThisJvm().setFromOption(RANKS, ranks);
    String inherited = JvmDefaults.environmentOptions(Map.of());
    for (String name : List.of(THREADS, TIMEOUT)) {
      if (!inherited.contains("-D" + name)) {
        properties.refuse(name, "the launcher cannot see the options that a script gives to java");
      }
    }
  }

  private void putAll(List<String> jvmOptions) throws LaunchException {
    for (String option : jvmOptions) {
      putOption(option, false);
    }
  }

  private void putOption(String option, boolean inherited) throws LaunchException {
    if (option.startsWith("-D")) {
      int equals = option.indexOf('=');
      String name = option.substring(2, equals < 0 ? option.length() : equals);
      if (!(inherited && (IGNORED.contains(name) || RANK_IDENTITY.contains(name)))) {
        put(name, equals < 0 ? "" : option.substring(equals + 1));
      }
    }
  }

  private void put(String name, String value) throws LaunchException {
    if (name.regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
      values.put(name, canonical(name, value));
    }
  }

  /**
   * Validates and normalises a value. A rank may parse the original text with {@code
   * Boolean.getBoolean} or {@code Long.getLong}, so its properties allow only what those accept.
   */
  private static String canonical(String name, String value) throws LaunchException {
    return switch (name) {
      case RANKS -> number(name, value, 1, MAX_RANKS, "a number of ranks, 1 to " + MAX_RANKS);
      case TIMEOUT ->
          number(
              name, value, 0, Integer.MAX_VALUE, "a positive number of seconds, or 0 for no limit");
      case THREADS -> flag(name, value.isBlank() ? "true" : value.strip());
      case CHECK, MESSAGES_ONLY -> flag(name, value);
      case SEED -> seed(value);
      default -> throw refusal(name, value, adviceOnUnknown(name));
    };
  }

  private static String number(String name, String value, int least, int most, String wanted)
      throws LaunchException {
    try {
      int number = Integer.parseInt(value.strip());
      if (number >= least && number <= most) {
        return Integer.toString(number);
      }
    } catch (NumberFormatException notNumber) {
      // It is refused like a number that is out of range.
    }
    throw refusal(name, value, "give " + wanted);
  }

  private static String flag(String name, String value) throws LaunchException {
    if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
      throw refusal(name, value, "give true or false");
    }
    return Boolean.toString(Boolean.parseBoolean(value));
  }

  private static String seed(String value) throws LaunchException {
    try {
      return Long.decode(value).toString();
    } catch (NumberFormatException e) {
      throw refusal(SEED, value, "give a whole number of at most 64 bits");
    }
  }

  private static String adviceOnUnknown(String name) {
    String word = name.substring(PREFIX.length());
    if (OPTIONS_ONLY.contains(word)) {
      return "there is no such property. Start the program with huddle run --" + word;
    }
    String known =
        ". You can set " + String.join(", ", FOR_LAUNCHER) + ", " + String.join(", ", FOR_RANKS);
    return RANK_IDENTITY.contains(name)
        ? "only Huddle sets this property" + known
        : "there is no such property" + known;
  }

  private static LaunchException refusal(String name, String value, String reason) {
    return new LaunchException("-D" + name + "=" + value + ": " + reason);
  }

  /** Sets a property from a command-line option, and refuses a value that contradicts it. */
  public JobProperties setFromOption(String name, Object option) throws LaunchException {
    String given = values.put(name, option.toString());
    if (given != null && !given.equals(option.toString())) {
      throw refusal(name, given, "the command that starts the job makes it " + option);
    }
    return this;
  }

  /** Refuses a property that this way of starting cannot honour, unless it is switched off. */
  public void refuse(String name, String reason) throws LaunchException {
    String value = values.get(name);
    if (value != null && !value.equals("false") && !(name.equals(TIMEOUT) && value.equals("0"))) {
      throw refusal(name, value, reason);
    }
  }

  /** Refuses what only Huddle's own launcher can do. */
  public void refuseUnderExternalLauncher() throws LaunchException {
    for (String name : List.of(RANKS, THREADS, TIMEOUT, CHECK, SEED)) {
      refuse(name, "it needs all ranks on one host, under huddle run");
    }
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  public int ranks(int usual) {
    String ranks = values.get(RANKS);
    return ranks == null ? usual : Integer.parseInt(ranks);
  }

  public boolean asThreads() {
    return Boolean.parseBoolean(values.get(THREADS));
  }

  /** Zero for no limit. */
  public Duration timeout() {
    return Duration.ofSeconds(Long.parseLong(values.getOrDefault(TIMEOUT, "0")));
  }

  public boolean check() {
    return Boolean.parseBoolean(values.get(CHECK));
  }

  /** A copy with {@code --check} turned on. */
  public JobProperties checked() {
    JobProperties checked = new JobProperties(new HashMap<>(values));
    checked.values.put(CHECK, "true");
    return checked;
  }

  /** The same program, whose ranks get the properties that they read. */
  public Program applyTo(Program program) {
    return program.withJvmOptions(optionsForRanks());
  }

  private List<String> optionsForRanks() {
    List<String> options = new ArrayList<>();
    for (String name : FOR_RANKS) {
      if (has(name)) {
        options.add("-D" + name + "=" + values.get(name));
      }
    }
    return options;
  }

  /** Prints the {@link #checkFooter} if a checked job has failed, and returns the status. */
  public int printCheckFooterIfFailed(int status) {
    if (check() && status != 0) {
      System.err.println(checkFooter());
    }
    return status;
  }

  /** The last line of a failure under {@code --check}, which tells how to repeat it. */
  public String checkFooter() {
    return "huddle: this job ran with --check"
        + (has(SEED) ? " --seed " + values.get(SEED) : "")
        + ", where a send waits for its receive, and a collective for all ranks.";
  }
}
