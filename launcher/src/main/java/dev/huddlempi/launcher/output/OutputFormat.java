package dev.huddlempi.launcher.output;

/**
 * How the ranks' output is marked, and where else it goes. In the patterns, {@code %j} stands for
 * the job's number from 1, {@code %r} for the rank, {@code %s} for {@code stdout} or {@code
 * stderr}, and {@code %%} for a percent sign.
 *
 * @param tag the pattern that starts each line
 * @param timestamps whether the time comes before the tag
 * @param merged whether the ranks' standard error joins their standard output
 * @param stdoutFile the pattern of the file that gets a rank's standard output; empty for none
 * @param filesOnly whether what goes to a file is kept from the launcher's own streams
 */
public record OutputFormat(
    String tag,
    boolean timestamps,
    boolean merged,
    String stdoutFile,
    String stderrFile,
    boolean filesOnly) {

  public static final OutputFormat PLAIN = new OutputFormat("", false, false, "", "", false);

  /** The format of Open MPI's {@code --tag-output}. */
  public static final OutputFormat TAGGED =
      new OutputFormat("[%j,%r]<%s>: ", false, false, "", "", false);

  static String expand(String pattern, int job, int rank, String stream) {
    // NUL stands in for a literal percent sign, since no command-line argument can contain one.
    return pattern
        .replace("%%", "\0")
        .replace("%j", Integer.toString(job))
        .replace("%r", Integer.toString(rank))
        .replace("%s", stream)
        .replace('\0', '%');
  }
}
