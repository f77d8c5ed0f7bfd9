package dev.huddlempi.cli.openmpi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.OperatingSystem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Counts the slots of {@code --host} or a host file, and refuses any host but this machine. It asks
 * no name server.
 */
final class HostList {
  private static final Pattern ENTRY =
      Pattern.compile(
          "(?:\\S+@)?(?:(?<name>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<slots>\\d{1,6}))?"
              + "|(?<ipv6>[\\p{XDigit}.]*:[\\p{XDigit}.]*:[\\p{XDigit}:.]*))"
              + "(?<settings>(?:\\s+[\\w-]+\\s*=\\s*\\S+)*)");
  private static final Pattern SLOTS = Pattern.compile("\\s(?:slots|cpu|count)\\s*=\\s*(\\S+)");
  private static final Pattern IPV4 = Pattern.compile("\\d+(\\.\\d+){3}");

  private int entries;
  private long slots;
  private boolean hasExplicitCount;

  private HostList() {}

  /** The slots of a list such as {@code a,b:2}, in which a host without a count has one. */
  static OptionalInt slotsInList(String list) throws LaunchException {
    HostList hosts = new HostList();
    for (String entry : list.split(",", -1)) {
      hosts.add(entry, "--host");
    }
    return hosts.entries > 0 ? hosts.slots() : OptionalInt.empty();
  }

  /** The slots of a host file. One host without a count leaves the number of ranks open. */
  static OptionalInt slotsInFile(Path file) throws LaunchException {
    List<String> lines;
    try {
      lines = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "").lines().toList();
    } catch (IOException e) {
      throw new LaunchException("cannot read the host file " + file, e);
    }
    HostList hosts = new HostList();
    for (int i = 0; i < lines.size(); i++) {
      hosts.add(lines.get(i).replaceFirst("(#|//).*", ""), file + ", line " + (i + 1));
    }
    if (hosts.entries == 0) {
      throw new LaunchException("the host file " + file + " names no host");
    }
    return hosts.hasExplicitCount || hosts.entries > 1 ? hosts.slots() : OptionalInt.empty();
  }

  private OptionalInt slots() {
    return OptionalInt.of((int) Math.min(slots, Integer.MAX_VALUE));
  }

  private void add(String text, String where) throws LaunchException {
    String entry = text.replaceAll("\\h", " ").strip();
    if (entry.isEmpty()) {
      return;
    }
    Matcher parts = ENTRY.matcher(entry.toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw unreadable(entry, where);
    }
    String host =
        parts.group("name") != null ? parts.group("name") : "[" + parts.group("ipv6") + "]";
    if (!isThisMachine(host)) {
      throw new LaunchException(
          where
              + ": "
              + host
              + " is not this machine. Huddle's ranks talk through shared memory, so all run here. Name localhost, or no host.");
    }
    Matcher setting = SLOTS.matcher(parts.group("settings"));
    String count = setting.find() ? setting.group(1) : parts.group("slots");
    if (count != null && !count.matches("\\d{1,6}")) {
      throw unreadable(entry, where);
    }
    entries++;
    slots += count == null ? 1 : Integer.parseInt(count);
    hasExplicitCount |= count != null;
  }

  private static LaunchException unreadable(String entry, String where) {
    String problem =
        entry.contains("\0") ? "the file is not in UTF-8" : "cannot read '" + entry + "'";
    return new LaunchException(where + ": " + problem + ". Write HOST, HOST:N or HOST slots=N.");
  }

  private static boolean isThisMachine(String host) throws LaunchException {
    try {
      if (IPV4.matcher(host).matches()) {
        return host.startsWith("127.")
            || NetworkInterface.networkInterfaces()
                .flatMap(NetworkInterface::inetAddresses)
                .anyMatch(address -> address.getHostAddress().equals(host));
      }
      if (host.startsWith("[")) {
        // Java reads a name in brackets as an IPv6 address, and asks no name server.
        InetAddress address = InetAddress.getByName(host);
        return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
      }
      String name = withoutDomain(host);
      return name.matches("(ip6-)?localhost[46]?")
          || name.equalsIgnoreCase(withoutDomain(OperatingSystem.hostName()));
    } catch (IOException e) {
      throw new LaunchException("cannot tell whether " + host + " is this machine", e);
    }
  }

  private static String withoutDomain(String name) {
    return name.split("\\.", -1)[0];
  }
}
