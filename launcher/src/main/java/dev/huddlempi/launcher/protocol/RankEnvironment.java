package dev.huddlempi.launcher.protocol;

/** The names by which a launcher tells a new JVM that it is a rank, and which one. */
public final class RankEnvironment {
  /** Given as text, so that the launcher's side does not depend on the rank's. */
  public static final String MAIN_CLASS = "dev.huddlempi.launcher.rank.RankMain";

  public static final String DIRECTORY_PROPERTY = "huddle.job";
  public static final String RANK_PROPERTY = "huddle.rank";
  public static final String APPNUM_VARIABLE = "HUDDLE_APPNUM";

  /** In a spawned job, the address of the rank that spawned it. */
  public static final String PARENT_VARIABLE = "HUDDLE_PARENT";

  /** The numbers of the stdout and stderr pipes, and the path of the {@link WriteOrderLog}. */
  public static final String OUTPUT_VARIABLE = "HUDDLE_OUTPUT";

  /** Set if the JVM that started the ranks may have consumed some of their standard input. */
  public static final String INPUT_SHARED_VARIABLE = "HUDDLE_INPUT_SHARED";

  private RankEnvironment() {}
}
