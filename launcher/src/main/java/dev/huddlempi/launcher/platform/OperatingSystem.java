package dev.huddlempi.launcher.platform;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** Small questions to the system that Linux, macOS and Windows answer in different ways. */
public final class OperatingSystem {
  static final boolean IS_WINDOWS = File.separatorChar == '\\';

  private static final int FILE_TYPE_BITS = 0xf000;
  private static final int CHARACTER_DEVICE = 0x2000;

  private OperatingSystem() {}

  /** Holds the machine's name, which is read once, at its first use. */
  private static final class Host {
    static final String NAME = readName();

    private static String readName() {
      try {
        if (IS_WINDOWS) {
          return InetAddress.getLocalHost().getHostName();
        }
        // On macOS, InetAddress.getLocalHost can wait 5 s for a name server.
        File linuxName = new File("/proc/sys/kernel/hostname");
        try (InputStream name =
            linuxName.exists()
                ? new FileInputStream(linuxName)
                : new ProcessBuilder("/bin/hostname").start().getInputStream()) {
          return new String(name.readAllBytes(), US_ASCII).strip();
        }
      } catch (IOException nameless) {
        return "localhost";
      }
    }
  }

  /** This machine's name, as the {@code hostname} command prints it. */
  public static String hostName() {
    return Host.NAME;
  }

  /** Whether the user sees this JVM's output as it is written. */
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal() does not exist before Java 22.
  public static boolean isInteractive() {
    // Java 22 to 24 have a console even for a pipe.
    int version = Runtime.version().feature();
    return System.console() != null && (version < 22 || version > 24);
  }

  /** Whether standard input is known to be a terminal or the null device, not a pipe or a file. */
  public static boolean isInputADevice() {
    try {
      int mode = (int) Files.getAttribute(Path.of("/dev/stdin"), "unix:mode");
      return (mode & FILE_TYPE_BITS) == CHARACTER_DEVICE;
    } catch (IOException | UnsupportedOperationException notUnix) {
      return false;
    }
  }

  /**
   * Sleeps for about this long. On Windows a timed park lasts at least 15.6 ms, except while some
   * thread of the JVM is in a sleep that is no multiple of 10 ms. So a thread that keeps calling
   * this method shortens the parks of all others to about 1 ms.
   */
  public static void sleepWithFineTimer(long millis) throws InterruptedException {
    Thread.sleep(millis | 1);
  }

  /**
   * Has this JVM quote the arguments of the processes that it starts. By default, Windows would
   * drop an argument's quotes, and take the {@code &} in an argument of a script for a command.
   */
  public static void quoteArgumentsOfProcesses() {
    System.setProperty("jdk.lang.Process.allowAmbiguousCommands", "false");
  }
}
