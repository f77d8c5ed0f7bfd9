package dev.huddlempi.tests.launcher;

import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryManagerMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Scanner;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.CRC32;

/** The programs of the launcher's tests, chosen by the first argument. */
final class Scenarios {
  static final int LINES = 1500;
  static final int TURNS = 3000;

  private static final int RANK =
      Integer.parseInt(System.getenv().getOrDefault("OMPI_COMM_WORLD_RANK", "-1"));
  private static final List<long[]> HOARD = new ArrayList<>();

  private static final Queue<String> SMALL_OBJECTS = new ConcurrentLinkedQueue<>();

  private Scenarios() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "lines" -> printLines();
      case "slow-line" -> printSlowLine();
      case "turns" -> printInTurn();
      case "bar" -> drawBar(Path.of(args[1]));
      case "until-error" -> {
        while (!System.out.checkError()) {
          System.out.println("more");
        }
      }
      case "unended" -> System.out.print("end of " + RANK);
      case "copy" -> System.in.transferTo(System.out);
      case "checksum" -> System.out.println(RANK + " " + checksum(System.in.readAllBytes()));
      case "prompt" -> prompt();
      case "settings" -> printSettings();
      case "all-throw" -> throw new IllegalStateException("boom", new IOException("cause"));
      case "no-finalize" -> skipFinalize();
      case "leave-child" -> System.out.println("child " + startChild());
      case "linger" -> linger(args[1]);
      default -> failInRankOne(args);
    }
  }

  static String line(int rank, int number) {
    return rank + " " + number + " " + "abcd".substring(rank, rank + 1).repeat(length(number));
  }

  private static int length(int number) {
    return number == 7 ? 3_000_000 : number % 10 == 0 ? 10_000 : 100;
  }

  private static void printLines() {
    for (int number = 0; number < LINES; number++) {
      String line = line(RANK, number);
      System.out.print(line.substring(0, 50));
      System.out.println(line.substring(50));
    }
  }

  private static void printSlowLine() throws InterruptedException {
    Comm world = Mpi.init();
    System.out.print("rank " + RANK);
    world.barrier();
    Thread.sleep(RANK == 0 ? 300 : 150);
    System.out.println(" is whole");
    Mpi.finish();
  }

  private static void printInTurn() {
    Mpi.run(
        world -> {
          for (int turn = 0; turn < TURNS; turn++) {
            if (turn % world.size() == world.rank()) {
              (turn % 5 == 0 ? System.err : System.out).println(turn);
            }
            world.barrier();
          }
        });
  }

  private static void drawBar(Path seen) throws InterruptedException {
    if (RANK == 1) {
      System.out.print("\r50%");
      while (!Files.exists(seen)) {
        Thread.sleep(10);
      }
      System.out.println("\r100%");
    }
  }

  static long checksum(byte[] bytes) {
    CRC32 sum = new CRC32();
    sum.update(bytes);
    return sum.getValue();
  }

  private static void prompt() {
    System.out.print("Enter n: ");
    System.out.println(2 * new Scanner(System.in).nextInt());
  }

  private static void printSettings() {
    System.out.println("place " + RANK + " of " + System.getenv("OMPI_COMM_WORLD_SIZE"));
    System.out.println("local " + System.getenv("OMPI_COMM_WORLD_LOCAL_RANK"));
    System.out.println("unchecked " + System.getProperty("agrona.disable.bounds.checks"));
    System.out.println("heap " + RANK + " " + Runtime.getRuntime().maxMemory());
    System.out.println("agrona " + ClassLoader.getSystemResource("org/agrona/DirectBuffer.class"));
    System.out.println("text " + System.getProperty("text"));
    System.out.println("picocli " + ClassLoader.getSystemResource("picocli/CommandLine.class"));
    for (MemoryManagerMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      System.out.println("collector " + collector.getName());
    }
  }

  private static void skipFinalize() {
    if (RANK != 2) {
      Mpi.init();
    }
  }

  private static long startChild() throws IOException {
    return new ProcessBuilder("sleep", "300").inheritIO().start().pid();
  }

  private static void linger(String phase) throws IOException, InterruptedException {
    if (!phase.equals("before-init")) {
      Mpi.init();
    }
    if (phase.equals("after-finalize")) {
      Mpi.finish();
    }
    System.out.println("up " + RANK + " " + ProcessHandle.current().pid() + " " + startChild());
    Thread.sleep(Long.MAX_VALUE);
  }

  private static void failInRankOne(String[] args) throws InterruptedException {
    if (RANK == 1) {
      System.out.print("last words");
      switch (args[0]) {
        case "exit" -> System.exit(Integer.parseInt(args[1]));
        case "abort" -> {
          Mpi.init();
          Mpi.abort(Integer.parseInt(args[1]));
        }
        case "thread" -> new Thread(() -> Integer.parseInt("one"), "worker").start();
        case "interrupted" -> {
          Thread.currentThread().interrupt();
          throw new IllegalStateException("boom");
        }
        case "hoard-in-threads" -> {
          for (int i = 0; i < 8; i++) {
            new Thread(Scenarios::hoardSmallObjects).start();
          }
        }
        case "hoard" -> {
          while (true) {
            HOARD.add(new long[1024]);
          }
        }
        default -> throw new IllegalArgumentException(args[0]);
      }
    }
    Thread.sleep(Long.MAX_VALUE);
  }

  private static void hoardSmallObjects() {
    while (true) {
      SMALL_OBJECTS.add("");
    }
  }
}
