package dev.huddlempi.simulator.network;

import dev.huddlempi.launcher.LaunchException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The emulated cluster, as {@code --simulate} describes it. Times are nanoseconds.
 *
 * @param bandwidth the bytes per nanosecond of a node's link, in each direction
 * @param cores the ranks per node
 * @param cpu the factor on computing time
 */
public record Cluster(double latency, double bandwidth, int cores, double cpu) {
  private static final Cluster IDEAL = new Cluster(0, Double.POSITIVE_INFINITY, 1, 1);
  private static final Map<String, Cluster> PRESETS =
      Map.of(
          "ideal",
          IDEAL,
          "ethernet",
          new Cluster(50_000, 0.125, 1, 1),
          "infiniband",
          new Cluster(1_000, 12.5, 1, 1));

  private static final double MEMORY_LATENCY = 300;
  private static final double MEMORY_BANDWIDTH = 10;

  /** Larger values would only overflow the clock. */
  private static final double LARGEST = 1e12;

  private static final Pattern QUANTITY =
      Pattern.compile("((?:\\d+\\.?\\d*|\\.\\d+)(?:e[+-]?\\d{1,2})?)\\s*(\\S*)");
  private static final Map<String, Double> TIME_UNITS =
      Map.of("ns", 1.0, "us", 1e3, "\u00b5s", 1e3, "\u03bcs", 1e3, "ms", 1e6, "s", 1e9);
  private static final Map<String, Double> RATE_UNITS =
      Map.of(
          "b/s",
          1e-9,
          "kb/s",
          1e-6,
          "mb/s",
          1e-3,
          "gb/s",
          1.0,
          "kib/s",
          0x1p10 / 1e9,
          "mib/s",
          0x1p20 / 1e9,
          "gib/s",
          0x1p30 / 1e9,
          "kbit/s",
          1e-6 / 8,
          "mbit/s",
          1e-3 / 8,
          "gbit/s",
          1.0 / 8);

  /** Reads a preset, settings, or a preset and then settings, joined by commas. */
  public static Cluster parse(String spec) throws LaunchException {
    String[] parts = spec.split(",", -1);
    Cluster preset = PRESETS.get(parts[0].strip().toLowerCase(Locale.ROOT));
    Cluster cluster = preset == null ? IDEAL : preset;
    for (int i = preset == null ? 0 : 1; i < parts.length; i++) {
      if (i == 0 || !parts[i].isBlank()) {
        cluster = cluster.with(parts[i].strip());
      }
    }
    return cluster;
  }

  private Cluster with(String setting) throws LaunchException {
    String[] sides = setting.split("\\s*=\\s*", 2);
    String value = sides.length < 2 ? "" : sides[1];
    return switch (sides[0].toLowerCase(Locale.ROOT)) {
      case "latency" ->
          new Cluster(
              read(
                  setting, value, TIME_UNITS, 0, "a time in ns, us, ms or s, such as latency=50us"),
              bandwidth,
              cores,
              cpu);
      case "bandwidth" -> new Cluster(latency, readRate(setting, value), cores, cpu);
      case "cores" -> new Cluster(latency, bandwidth, readCores(setting, value), cpu);
      case "cpu" ->
          new Cluster(
              latency,
              bandwidth,
              cores,
              read(setting, value, Map.of("", 1.0), 0, "a factor of 0 or more, such as cpu=0.5"));
      default ->
          throw refusal(
              setting,
              "ideal, ethernet or infiniband first, and then any of latency=50us, bandwidth=125MB/s, cores=8 and cpu=0.5");
    };
  }

  private static double readRate(String setting, String value) throws LaunchException {
    String forms =
        "a positive rate in B/s, kB/s, MB/s, GB/s, KiB/s, MiB/s, GiB/s, kbit/s, Mbit/s or Gbit/s, such as bandwidth=125MB/s";
    // To some users "Gb/s" means bits, and to others bytes.
    if (value.matches(".*[KMG]b/s")) {
      throw refusal(setting, forms);
    }
    return read(setting, value, RATE_UNITS, 1e-9, forms);
  }

  private static int readCores(String setting, String value) throws LaunchException {
    if (!value.matches("0*[1-9]\\d{0,5}")) {
      throw refusal(setting, "a whole number of ranks per node, 1 or more, such as cores=8");
    }
    return Integer.parseInt(value);
  }

  private static double read(
      String setting, String value, Map<String, Double> units, double least, String forms)
      throws LaunchException {
    Matcher quantity = QUANTITY.matcher(value.toLowerCase(Locale.ROOT));
    if (quantity.matches()) {
      double number = Double.parseDouble(quantity.group(1));
      Double unit =
          number == 0 && quantity.group(2).isEmpty()
              ? Double.valueOf(1)
              : units.get(quantity.group(2));
      if (unit != null && number * unit >= least && number * unit <= LARGEST) {
        return number * unit;
      }
    }
    throw refusal(setting, forms);
  }

  private static LaunchException refusal(String setting, String forms) {
    return new LaunchException("cannot use '" + setting + "'. Give " + forms);
  }

  int nodeOf(int rank) {
    return rank / cores;
  }

  /** Within a node, a message is never slower than between two. */
  double memoryLatency() {
    return Math.min(MEMORY_LATENCY, latency);
  }

  double memoryBandwidth() {
    return Math.max(MEMORY_BANDWIDTH, bandwidth);
  }

  /** The least time in which one rank can affect another by a message. */
  double leastLatency() {
    return cores > 1 ? memoryLatency() : latency;
  }
}
