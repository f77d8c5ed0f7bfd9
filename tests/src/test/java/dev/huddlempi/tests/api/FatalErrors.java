package dev.huddlempi.tests.api;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorHandler;
import dev.huddlempi.Mpi;

/** Rank 1 makes the named mistake while the others wait for it. */
public final class FatalErrors {
  private FatalErrors() {}

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          if (world.rank() != 1) {
            world.objects().recv(1, 0);
          } else if (args[0].equals("unencodable")) {
            world.objects().send(new Object(), 0, 0);
          } else {
            world.setErrorHandler(ErrorHandler.ABORT);
            world.send(Buf.EMPTY, world.size(), 0);
          }
        });
  }
}
