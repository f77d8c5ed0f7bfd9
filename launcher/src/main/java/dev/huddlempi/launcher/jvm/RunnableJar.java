package dev.huddlempi.launcher.jvm;

import dev.huddlempi.launcher.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** What {@code java -jar} takes from a manifest. */
public record RunnableJar(String mainClass, List<String> jvmOptions) {

  public static RunnableJar read(Path jar) throws LaunchException {
    Attributes manifest = manifest(jar);
    String mainClass = manifest.getValue(Attributes.Name.MAIN_CLASS);
    if (mainClass == null) {
      throw new LaunchException(
          jar + " has no Main-Class in its manifest. Name the class: -cp " + jar + " CLASS");
    }
    return new RunnableJar(mainClass.strip(), accessOptions(manifest));
  }

  private static Attributes manifest(Path jar) throws LaunchException {
    if (!Files.isRegularFile(jar)) {
      throw new LaunchException("there is no file " + jar);
    }
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      Manifest manifest = file.getManifest();
      return manifest == null ? new Attributes() : manifest.getMainAttributes();
    } catch (IOException e) {
      throw new LaunchException("cannot read " + jar + " as a jar", e);
    }
  }

  /** Only {@code java -jar} reads these attributes, and ranks start from the class path. */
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
}
