package dev.huddlempi.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.huddlempi.tests.harness.Launch;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which module may use which. */
class ArchitectureTest {
  private static final String ALWAYS = "java.. javax.. org.jspecify.annotations ";

  private static JavaClasses module(String directory) {
    return new ClassFileImporter().importPath(Launch.ROOT.resolve(directory + "/target/classes"));
  }

  private static void assertUsesOnly(JavaClasses module, String subject, String allowed) {
    noClasses()
        .that()
        .resideInAnyPackage(subject.split(" "))
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages((ALWAYS + subject + " " + allowed).strip().split(" +"))
        .check(module);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          shm-transport, dev.huddlempi.transport.segment, ''
          shm-transport, dev.huddlempi.transport..,       dev.huddlempi.agrona..
          collectives,   dev.huddlempi.collectives..,     dev.huddlempi.transport.. dev.huddlempi.agrona..
          launcher,      dev.huddlempi.launcher..,        dev.huddlempi.transport.segment
          api,           dev.huddlempi dev.huddlempi.internal, dev.huddlempi.transport.. \
            dev.huddlempi.collectives.. dev.huddlempi.launcher.. dev.huddlempi.agrona..
          junit,         dev.huddlempi.junit..,           dev.huddlempi dev.huddlempi.internal \
            dev.huddlempi.launcher.. org.junit.. org.opentest4j org.apiguardian..
          trace,         dev.huddlempi.trace dev.huddlempi.trace.format dev.huddlempi.trace.rank, \
            dev.huddlempi.launcher.. dev.huddlempi.transport.. dev.huddlempi.agrona.. org.objectweb.asm
          cli,           dev.huddlempi.cli dev.huddlempi.cli.archive dev.huddlempi.cli.openmpi \
            dev.huddlempi.cli.options dev.huddlempi.cli.program, \
            dev.huddlempi.launcher.. dev.huddlempi.trace dev.huddlempi.trace.format picocli \
            org.objectweb.asm com.sun.source.. dev.huddlempi.cli.bench
          cli,           dev.huddlempi.cli.bench,         dev.huddlempi
          """)
  void aLayerUsesOnlyThoseBeneathIt(String directory, String layer, String beneath) {
    assertUsesOnly(module(directory), layer, beneath);
  }

  @ParameterizedTest
  @ValueSource(strings = {"compat/openmpi", "compat/mpj"})
  void aDialectUsesOnlyTheApi(String directory) {
    assertUsesOnly(
        module(directory),
        "mpi.. mpjbuf.. mpjdev.. xdev..",
        "dev.huddlempi dev.huddlempi.internal");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"shm-transport", "collectives", "launcher", "api", "junit", "trace", "cli"})
  void everyPackageIsNullMarked(String directory) {
    assertThat(module(directory))
        .isNotEmpty()
        .allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
  }
}
