package dev.huddlempi.cli.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.V17;

import dev.huddlempi.launcher.jvm.ClassFileFinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

class DialectFinderTest {
  @TempDir Path classes;

  /** Writes a class that uses members: {@code Owner.method} or {@code Owner#field}. */
  private void write(String name, boolean throwsException, String... members) throws IOException {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(V17, 0, name, null, "java/lang/Object", null);
    String[] thrown = throwsException ? new String[] {"java/lang/Exception"} : null;
    MethodVisitor method = writer.visitMethod(ACC_STATIC, "run", "()V", null, thrown);
    method.visitLdcInsn(1L << 40);
    method.visitLdcInsn("mpi/Cartcomm");
    for (String member : members) {
      String[] parts = member.split("[.#]");
      if (member.contains("#")) {
        method.visitFieldInsn(GETFIELD, parts[0], parts[1], "I");
      } else {
        method.visitMethodInsn(INVOKESTATIC, parts[0], parts[1], "()V", false);
      }
    }
    Path file = classes.resolve(name + ".class");
    Files.createDirectories(file.getParent());
    Files.write(file, writer.toByteArray());
  }

  private Dialect find(String main) throws IOException {
    try (ClassFileFinder path = new ClassFileFinder(Map.of(), List.of(classes))) {
      return new DialectFinder(path).find(main, Dialect.OPENMPI);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "mpi/MPI.Init mpi/Intracomm.Rank, MPJ",
    "mpi/MPI.Init mpi/Intracomm.getRank, OPENMPI",
    "mpi/MPI.InitThread, OPENMPI",
    "mpi/MPI.initThread, MPJ",
    "mpi/MPI.Wtime, MPJ",
    "mpi/MPI.wtime, OPENMPI",
    "mpi/MPIException.printStackTrace mpi/Group.free mpi/Comm.clone mpi/Comm.Size, MPJ",
    "mpi/Status#source, MPJ",
    "mpi/MPI#NUM_OF_PROCESSORS, MPJ",
    "mpi/Win.<init>, OPENMPI",
    "mpi/MPI.Init mpi/MPI.Finalize, OPENMPI",
    "dev/huddlempi/Mpi.init, HUDDLE",
    "dev/huddlempi/Mpi.wtime mpi/Comm.Rank, MPJ",
    "Own.Rank mpi/Own.Rank, HUDDLE"
  })
  void referencesOfAHelperTell(String members, Dialect expected) throws IOException {
    write("Main", true, "a/Middle.run");
    write("a/Middle", true, "Main.run", "Missing.run", "mpi/Helper.run");
    write("mpi/Helper", true, members.split(" "));

    assertThat(find("Main")).isEqualTo(expected);
  }

  @Test
  void onlyMpjLetsInitGoUnguarded() throws IOException {
    write("Main", false, "mpi/MPI.Init", "mpi/MPI.Finalize");

    assertThat(find("Main")).isEqualTo(Dialect.MPJ);
  }

  @Test
  void aBundledLibraryAndUnusedNeighboursDoNotMislead() throws IOException {
    write("Main", true, "mpi/MPI.Init", "Damaged.run", "Helper.run");
    write("Helper", true, "mpi/Comm.getSize");
    write("mpi/MPI", false, "mpi/Comm.Rank");
    write("Neighbour", false, "mpi/Comm.Rank");
    Files.write(classes.resolve("Damaged.class"), new byte[] {1, 2, 3});

    assertThat(find("Main")).isEqualTo(Dialect.OPENMPI);
  }

  @Test
  void neighboursCountOnlyForAProgramThatLoadsClassesByName() throws IOException {
    write("app/Plain", true);
    write("app/Loader", true, "java/lang/Class.forName");
    write("app/plugins/Plugin", true, "mpi/Comm.Rank");

    assertThat(find("app/Plain")).isEqualTo(Dialect.HUDDLE);
    assertThat(find("app/Loader")).isEqualTo(Dialect.MPJ);
  }
}
