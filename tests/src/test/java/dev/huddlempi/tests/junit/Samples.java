package dev.huddlempi.tests.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorHandler;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.junit.MpiTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' tests, many of them wrong on purpose, for {@link MpiTestTest} to run. */
final class Samples {
  static final String LOG_PROPERTY = "samples.log";

  private Samples() {}

  /** These fail on purpose, with what they have computed as the message. */
  static class Multiplied {
    @ParameterizedTest
    @CsvSource({"2, a", "5, b"})
    @MpiTest(ranks = {1, 3})
    void sums(int number, String letter, Comm world) {
      throw new AssertionError(letter + world.allreduce(number, Op.SUM));
    }

    @RepeatedTest(2)
    @MpiTest(ranks = {1, 3})
    void repeats(RepetitionInfo info, Comm world) {
      int sum = world.allreduce(info.getCurrentRepetition(), Op.SUM);
      if (sum > 1) {
        throw new AssertionError(sum);
      }
    }

    @ParameterizedTest
    @ValueSource(ints = 7)
    @MpiTest(ranks = 3)
    void hasOneSize(int number, Comm world) {
      throw new AssertionError(world.allreduce(number, Op.SUM));
    }
  }

  /** Adds a line to this rank's own file. The build's JVM logs nothing. */
  private static void log(String event) throws IOException {
    if (Mpi.isRunning()) {
      Files.writeString(
          Path.of(System.getProperty(LOG_PROPERTY), "rank-" + Mpi.world().rank()),
          event + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    }
  }

  @TestMethodOrder(MethodOrderer.MethodName.class)
  static class LifeCycle {
    private final List<String> steps = new ArrayList<>();
    @TempDir Path shared;

    @BeforeAll
    static void open() throws IOException {
      log("before all");
    }

    @AfterAll
    static void close() throws IOException {
      log("after all");
    }

    @BeforeEach
    void before(Comm world) {
      steps.add("before " + world.allreduce(1, Op.SUM));
    }

    @AfterEach
    void after(TestInfo info) throws IOException {
      log(info.getTestMethod().orElseThrow().getName() + " " + steps);
    }

    @MpiTest(ranks = 3)
    void failsOnOneRank(Comm world) throws IOException {
      log("pid " + ProcessHandle.current().pid());
      assertEquals(0, world.rank() / 2, "half the rank");
    }

    @MpiTest(ranks = 3)
    void sharesDirectories(Comm world, @TempDir Path other) throws IOException {
      log("pid " + ProcessHandle.current().pid());
      assertEquals(1, world.objects().allgather(shared + " " + other).stream().distinct().count());
      steps.add("directories " + Files.isDirectory(shared) + " " + Files.isDirectory(other));
    }

    @Nested
    class Inner {
      @BeforeEach
      void beforeInner() {
        steps.add("before inner");
      }

      @MpiTest(ranks = 3)
      void callsInitItself() {
        Mpi.run(world -> steps.add("size " + world.size()));
        Mpi.init();
      }
    }
  }

  @TestMethodOrder(MethodOrderer.MethodName.class)
  static class Mishaps {
    @MpiTest(ranks = {1, 3})
    void a1NeedsPeers(Comm world) {
      assumeTrue(world.size() > 1, "alone");
      world.setErrorHandler(ErrorHandler.ABORT);
    }

    @MpiTest(ranks = 3)
    void a2LeavesAMessage(Comm world) {
      assertSame(ErrorHandler.THROW, world.errorHandler());
      world.send(Buf.of(new int[1]), 0, 5);
    }

    @MpiTest(ranks = 3)
    void b1FindsNoMessage(Comm world) {
      world.barrier();
      assertFalse(world.iprobe(Mpi.ANY_SOURCE, Mpi.ANY_TAG).isPresent());
    }

    @MpiTest(ranks = 3)
    void b2ThrowsWhileOthersWait(Comm world) {
      if (world.rank() == 1) {
        throw new Unsendable();
      }
      world.barrier();
    }

    @MpiTest(ranks = 3)
    void deadlocks(Comm world) {
      if (world.rank() == 2) {
        world.recv(Buf.of(new int[1]), 0, 7);
      }
    }

    @MpiTest(ranks = 1)
    @Timeout(1)
    void sleeps() throws InterruptedException {
      Thread.sleep(Long.MAX_VALUE);
    }

    @MpiTest(ranks = 1)
    void takesItsJvmDown() {
      System.exit(3);
    }

    @MpiTest(ranks = 1, check = true)
    void worksByLuck(Comm world) {
      world.isend(Buf.of(new int[1]), 0, 0);
      world.recv(Buf.of(new int[1]), 0, 0);
    }

    @MpiTest(ranks = 3)
    void oneSkipsAndIsMissed(Comm world) {
      assumeTrue(world.rank() < 2);
      world.barrier();
    }

    @MpiTest(ranks = 3)
    void oneSkipsAndTwoDeadlock(Comm world) {
      assumeTrue(world.rank() < 2);
      world.recv(Buf.of(new int[1]), 1 - world.rank(), 0);
    }

    @MpiTest(ranks = 0)
    void hasNoRanks() {}

    @Test
    void isNoMpiTest() {
      Mpi.init();
    }
  }

  static class SlowAndUntidy {
    @BeforeEach
    @Timeout(value = 100, unit = TimeUnit.MILLISECONDS)
    void before() throws InterruptedException {
      Thread.sleep(Long.MAX_VALUE);
    }

    @AfterAll
    static void close() {
      assertFalse(Mpi.isRunning(), "on a rank");
    }

    @MpiTest(ranks = 1)
    void neverRuns() {}
  }

  private static final class Unsendable extends IllegalStateException {
    private static final long serialVersionUID = 1L;
    final Thread thrower = Thread.currentThread();
  }
}
