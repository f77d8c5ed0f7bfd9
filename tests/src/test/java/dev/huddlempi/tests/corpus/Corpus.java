package dev.huddlempi.tests.corpus;

import dev.huddlempi.Buf;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiFile.Mode;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Runs programs of the corpus, each of which is a static method that takes the world. The arguments
 * name them, as in {@code programs.MpjMistakes#truncatedWrong}.
 */
public final class Corpus {
  static final Path FILE = Path.of("scratch.bin");
  static final Mode[] SCRATCH = {Mode.CREATE, Mode.READ_WRITE, Mode.DELETE_ON_CLOSE};

  private Corpus() {}

  public static void main(String[] args) throws Throwable {
    run(args, Mpi.init());
    Mpi.finish();
  }

  /** {@code world} is the handle of the API that the programs use. */
  public static void run(String[] programs, Object world) throws Throwable {
    for (String program : programs) {
      String[] names = program.split("#", 2);
      Method method =
          Stream.of(Class.forName(names[0]).getDeclaredMethods())
              .filter(each -> each.getName().equals(names[1]))
              .findFirst()
              .orElseThrow();
      method.setAccessible(true);
      try {
        method.invoke(null, world);
      } catch (InvocationTargetException failure) {
        throw failure.getCause();
      }
    }
  }

  static Buf ints(int count) {
    return Buf.of(new int[count]);
  }

  static Buf floats(int count) {
    return Buf.of(new float[count]);
  }

  public static void require(boolean expected) {
    if (!expected) {
      throw new AssertionError("wrong result");
    }
  }
}
