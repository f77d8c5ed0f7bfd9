package dev.huddlempi.launcher.process;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.jvm.ClassFileFinder;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.protocol.RankEnvironment;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntConsumer;

/**
 * A rank that runs in the launcher's JVM, behind the interface of a {@link Process}. A class loader
 * of its own gives it its own statics, Huddle's included. It uses the JVM's standard streams, so
 * this object's error stream carries only the report of its failure.
 */
public final class ThreadRank extends Process {
  private final URLClassLoader loader;
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final CountDownLatch ended = new CountDownLatch(1);

  private final ByteArrayOutputStream report = new ByteArrayOutputStream();

  private ThreadRank(URLClassLoader loader) {
    this.loader = loader;
  }

  public static ThreadRank start(Program program, int rank, Path directory) throws IOException {
    ClassLoader parent = ClassLoader.getPlatformClassLoader();
    ThreadRank started =
        new ThreadRank(ClassFileFinder.loaderOf(program.code().classPath(), parent));
    List<String> words = new ArrayList<>(List.of(program.code().mainClass()));
    words.addAll(program.arguments().apply(rank));
    new Thread(() -> started.run(directory, rank, words), "huddle-rank-runner").start();
    return started;
  }

  private void run(Path directory, int rank, List<String> words) {
    IntConsumer exit = this::exit;
    try {
      loader
          .loadClass(RankEnvironment.MAIN_CLASS)
          .getMethod(
              "runAsThread",
              Path.class,
              int.class,
              IntConsumer.class,
              OutputStream.class,
              String[].class)
          .invoke(null, directory, rank, exit, report, words.toArray(new String[0]));
    } catch (ReflectiveOperationException e) {
      System.err.println("huddle: cannot run rank " + rank + " as a thread: " + e);
      exit(ExitStatus.FAILURE);
    }
  }

  private void exit(int code) {
    status.complete(code);
    ended.countDown();
  }

  @Override
  public OutputStream getOutputStream() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public InputStream getInputStream() {
    return InputStream.nullInputStream();
  }

  @Override
  public InputStream getErrorStream() {
    return new FilterInputStream(null) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        if (in == null) {
          status.join();
          in = new ByteArrayInputStream(report.toByteArray());
        }
        return in.read(bytes, offset, length);
      }
    };
  }

  @Override
  public int waitFor() throws InterruptedException {
    ended.await();
    return status.join();
  }

  @Override
  public boolean isAlive() {
    return !status.isDone();
  }

  @Override
  public int exitValue() {
    if (isAlive()) {
      throw new IllegalThreadStateException("the rank has not ended");
    }
    return status.join();
  }

  /** Threads cannot be killed, so the rank is only marked as ended. */
  @Override
  public void destroy() {
    exit(ExitStatus.FAILURE);
  }
}
