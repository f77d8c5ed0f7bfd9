package dev.huddlempi.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.huddlempi.tests.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which module and package may use which. */
class ArchitectureTest {
  private static final String ALWAYS = "java.. javax.. org.jspecify.annotations ";

  private static final Map<String, JavaClasses> MODULES = new ConcurrentHashMap<>();

  private static JavaClasses module(String directory) {
    return MODULES.computeIfAbsent(
        directory,
        first ->
            new ClassFileImporter().importPath(Launch.ROOT.resolve(directory + "/target/classes")));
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
          runtime,       dev.huddlempi.runtime..,         dev.huddlempi.transport.. \
            dev.huddlempi.collectives.. dev.huddlempi.launcher..
          api,           dev.huddlempi,                   dev.huddlempi.runtime.. \
            dev.huddlempi.transport.. dev.huddlempi.collectives.. dev.huddlempi.launcher..
          compat/common, dev.huddlempi.dialect,           dev.huddlempi dev.huddlempi.runtime.. \
            dev.huddlempi.transport.. dev.huddlempi.collectives..
          simulator,     dev.huddlempi.simulator..,       dev.huddlempi.runtime.. \
            dev.huddlempi.transport.. dev.huddlempi.launcher..
          junit,         dev.huddlempi.junit..,           dev.huddlempi dev.huddlempi.runtime.. dev.huddlempi.simulator.. \
            dev.huddlempi.launcher.. org.junit.. org.opentest4j org.apiguardian..
          trace,         dev.huddlempi.trace dev.huddlempi.trace.format dev.huddlempi.trace.rank, \
            dev.huddlempi.launcher.. dev.huddlempi.transport.. dev.huddlempi.agrona.. org.objectweb.asm
          cli,           dev.huddlempi.cli dev.huddlempi.cli.archive dev.huddlempi.cli.openmpi \
            dev.huddlempi.cli.options dev.huddlempi.cli.program dev.huddlempi.cli.scale, \
            dev.huddlempi.launcher.. dev.huddlempi.simulator.. dev.huddlempi.trace dev.huddlempi.trace.format \
            dev.huddlempi.trace.report picocli \
            org.objectweb.asm com.sun.source.. dev.huddlempi.cli.bench
          cli,           dev.huddlempi.cli.bench,         dev.huddlempi
          """)
  void aLayerUsesOnlyThoseBeneathIt(String directory, String layer, String beneath) {
    assertUsesOnly(module(directory), layer, beneath);
  }

  @ParameterizedTest
  @ValueSource(strings = {"compat/openmpi", "compat/mpj"})
  void aDialectMovesNoDataItself(String directory) {
    assertUsesOnly(
        module(directory),
        "mpi.. mpjbuf.. mpjdev.. xdev..",
        "dev.huddlempi dev.huddlempi.dialect dev.huddlempi.runtime.. dev.huddlempi.transport.unsafe");
  }

  static Stream<String> modules() {
    return Stream.of(
        "shm-transport",
        "collectives",
        "launcher",
        "runtime",
        "api",
        "compat/common",
        "simulator",
        "junit",
        "trace",
        "cli");
  }

  @ParameterizedTest
  @MethodSource("modules")
  void everyPackageIsNullMarked(String directory) {
    assertThat(module(directory))
        .isNotEmpty()
        .allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
  }

  /** Between modules Maven forbids cycles. */
  @ParameterizedTest
  @MethodSource("modules")
  @ValueSource(strings = "compat/mpj")
  void packagesFormNoCycle(String directory) {
    slices().matching("(**)").should().beFreeOfCycles().check(module(directory));
  }

  @ParameterizedTest
  @MethodSource("modules")
  void onlyOnePackageCallsUnsafe(String directory) {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.huddlempi.transport.unsafe")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*\\.(Unsafe|UnsafeApi|BufferUtil)")
        .check(module(directory));
  }

  @ParameterizedTest
  @MethodSource("modules")
  void onlyOnePackageAsksWhichSystemItIs(String directory) throws IOException {
    Pattern question =
        Pattern.compile(
            "\"(os\\.name|os\\.arch|native\\.encoding|/proc|/dev/)|separatorChar ==|getLocalHost\\(");
    try (Stream<Path> tree = Files.walk(Launch.ROOT.resolve(directory + "/src/main/java"))) {
      for (Path source : tree.filter(Files::isRegularFile).toList()) {
        if (!source.getParent().endsWith("platform")) {
          assertThat(source).content().doesNotContainPattern(question);
        }
      }
    }
  }

  @Test
  void theApiShowsNoInternalType() {
    List<JavaClass> shown = new ArrayList<>();
    for (JavaClass type : module("api")) {
      if (isPublic(type) && type.getEnclosingClass().map(ArchitectureTest::isPublic).orElse(true)) {
        shown.addAll(type.getAllRawSuperclasses());
        shown.addAll(type.getAllRawInterfaces());
        type.getMembers().stream()
            .filter(ArchitectureTest::isPublic)
            .forEach(member -> shown.addAll(member.getAllInvolvedRawTypes()));
      }
    }
    assertThat(shown)
        .filteredOn(type -> type.getName().startsWith("dev."))
        .isNotEmpty()
        .allMatch(type -> isPublic(type) && type.getPackageName().equals("dev.huddlempi"));
  }

  private static boolean isPublic(HasModifiers element) {
    return element.getModifiers().contains(JavaModifier.PUBLIC);
  }
}
