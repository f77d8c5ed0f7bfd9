package dev.huddlempi.cli;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Program.Code;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * The program that a command line names, ready to run.
 *
 * @param jvmOptions what the program itself asks of its JVM
 */
record Application(Code code, Dialect dialect, List<String> jvmOptions) {

  static Application ofClass(String name, List<Path> path, Optional<Dialect> chosen)
      throws LaunchException {
    return of(new Code(name.replace('/', '.'), path, Map.of()), chosen, Optional.empty());
  }

  static Application ofJar(Path jar, List<Path> path, Optional<Dialect> chosen)
      throws LaunchException {
    Attributes manifest = manifest(jar);
    String mainClass = manifest.getValue(Attributes.Name.MAIN_CLASS);
    if (mainClass == null) {
      throw new LaunchException(
          jar + " has no Main-Class in its manifest. Name the class: -cp " + jar + " CLASS");
    }
    List<Path> withJar = new ArrayList<>(path);
    withJar.add(0, jar);
    Application application = ofClass(mainClass.strip(), withJar, chosen);
    return new Application(application.code, application.dialect, accessOptions(manifest));
  }

  static Application ofSource(
      Path file, List<Path> path, Optional<Dialect> chosen, List<String> compilerOptions)
      throws LaunchException {
    requireFile(file);
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      throw new LaunchException(
          "running " + file + " takes a JDK, and this Java has no compiler. Set JAVA_HOME.");
    }
    try (ClassPath classes = new ClassPath(Map.of(), path)) {
      SourceProgram.Compiled compiled =
          new SourceProgram(file, path, compilerOptions)
              .compile(chosen, DialectFinder.ofLibrary(classes));
      return of(compiled.code(), chosen, Optional.of(compiled.dialect()));
    } catch (IOException e) {
      throw new LaunchException("cannot compile " + file, e);
    }
  }

  private static Application of(Code own, Optional<Dialect> chosen, Optional<Dialect> compiledFor)
      throws LaunchException {
    String mainClass = own.mainClass().replace('.', '/');
    try (ClassPath classes = new ClassPath(own.compiled(), own.classPath())) {
      if (!classes.contains(mainClass)) {
        throw new LaunchException(missing(own));
      }
      Dialect dialect;
      if (chosen.isPresent()) {
        dialect = chosen.get();
      } else {
        Dialect likely =
            compiledFor.orElse(DialectFinder.ofLibrary(classes).orElse(Dialect.OPENMPI));
        dialect = new DialectFinder(classes).find(mainClass, likely);
      }
      Code code = new Code(own.mainClass(), dialect.classPath(own.classPath()), own.compiled());
      return new Application(code, dialect, List.of());
    } catch (IOException e) {
      throw new LaunchException("cannot read the classes of " + own.mainClass(), e);
    }
  }

  private static String missing(Code code) {
    String name = code.mainClass();
    List<String> entries = code.classPath().stream().map(Path::toString).toList();
    String advice = "Say where it is with -cp.";
    if (name.endsWith(ClassPath.SUFFIX)) {
      advice = "Leave out the .class.";
    } else if (name.equals("java")) {
      advice = "Leave out the word java.";
    } else if (new File(name.replace('.', '/') + ".java").isFile()) {
      advice = "To run its source file, add .java.";
    }
    return "there is no class %s on the class path '%s'. %s"
        .formatted(name, String.join(File.pathSeparator, entries), advice);
  }

  private static Attributes manifest(Path jar) throws LaunchException {
    requireFile(jar);
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      Manifest manifest = file.getManifest();
      return manifest == null ? new Attributes() : manifest.getMainAttributes();
    } catch (IOException e) {
      throw new LaunchException("cannot read " + jar + " as a jar", e);
    }
  }

  /** Only {@code java -jar} heeds these attributes, and ranks start from the class path. */
  private static List<String> accessOptions(Attributes manifest) {
    List<String> options = new ArrayList<>();
    for (String kind : List.of("Opens", "Exports")) {
      String packages = manifest.getValue("Add-" + kind);
      if (packages != null && !packages.isBlank()) {
        for (String name : packages.strip().split(" +", -1)) {
          options.add("--add-" + kind.toLowerCase(Locale.ROOT) + "=" + name + "=ALL-UNNAMED");
        }
      }
    }
    if (manifest.getValue("Enable-Native-Access") != null) {
      options.add("--enable-native-access=ALL-UNNAMED");
    }
    return options;
  }

  private static void requireFile(Path file) throws LaunchException {
    if (!Files.isRegularFile(file)) {
      throw new LaunchException("there is no file " + file);
    }
  }
}
