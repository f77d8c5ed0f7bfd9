package dev.huddlempi.tests.portable;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Command;
import dev.huddlempi.Intercomm;
import dev.huddlempi.Mpi;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The programs of {@link PortableTest}, chosen by the first argument. */
final class Programs {
  static final String ACCENTS = "déjà vu";

  private Programs() {}

  public static void main(String[] args) throws Exception {
    Comm world = Mpi.init();
    switch (args[0]) {
      case "echo" -> {
        List<String> words = new ArrayList<>(List.of(args).subList(1, args.length));
        words.add(System.getProperty("text", ""));
        System.out.println(encoded(words));
      }
      case "accents" -> System.out.println(ACCENTS);
      case "deadlock" -> world.recv(Buf.EMPTY, (world.rank() + 1) % world.size(), 0);
      case "linger" -> linger(world, Path.of(args[1]));
      case "parent" -> {
        Intercomm children = world.spawn(0, Command.of(2, Programs.class, "child"));
        String greeting = children.objects().<String>recv(1, 0).get();
        System.out.println(greeting);
        children.disconnect();
      }
      case "child" -> {
        Intercomm parent = Mpi.parent().orElseThrow();
        if (world.rank() == 1) {
          parent.objects().send("from a child", 0, 0);
        }
        parent.disconnect();
      }
      default -> throw new IllegalArgumentException(args[0]);
    }
    Mpi.finish();
  }

  /** Words in ASCII, so that a test of arguments does not depend on the output's encoding. */
  static String encoded(List<String> words) {
    return words.stream().map(word -> URLEncoder.encode(word, UTF_8)).toList().toString();
  }

  private static void linger(Comm world, Path directory) throws InterruptedException {
    Path mark = directory.resolve("hook-" + world.rank());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> create(mark)));
    world.barrier();
    System.out.println(world.rank() + " " + ProcessHandle.current().pid());
    Thread.sleep(Long.MAX_VALUE);
  }

  private static void create(Path file) {
    try {
      Files.createFile(file);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }
}
