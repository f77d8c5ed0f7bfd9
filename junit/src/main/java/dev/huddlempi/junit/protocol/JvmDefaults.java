package dev.huddlempi.junit.protocol;

import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Copies the system properties, locales and time zone of the build's JVM to a job's ranks. Only
 * changes are sent, so that a value which a test has set on a rank stays, as it would in one JVM.
 */
public final class JvmDefaults {
  /** The properties that are not copied: they describe one JVM, or come as JVM options. */
  private static final Pattern UNCOPIED_PROPERTY =
      Pattern.compile("(huddle|jdk\\.module|sun\\.(java|boot))\\..*|java\\.(class\\.path|vm\\..*)");

  private Map<String, String> properties = new HashMap<>();
  private List<Locale> locales = List.of();
  private @Nullable TimeZone zone;

  /**
   * What a rank has to change.
   *
   * @param locales the default, the one for display and the one for formats; or none
   */
  public record Changes(
      Map<String, String> set, Set<String> cleared, List<Locale> locales, @Nullable TimeZone zone)
      implements Serializable {
    public static final Changes NONE = new Changes(Map.of(), Set.of(), List.of(), null);

    public void apply() {
      set.forEach(System::setProperty);
      cleared.forEach(System::clearProperty);
      if (!locales.isEmpty()) {
        Locale.setDefault(locales.get(0));
        Locale.setDefault(Locale.Category.DISPLAY, locales.get(1));
        Locale.setDefault(Locale.Category.FORMAT, locales.get(2));
      }
      if (zone != null) {
        TimeZone.setDefault(zone);
      }
    }
  }

  /** Starts from the properties that ranks with these JVM options already have. */
  public JvmDefaults(List<String> jvmOptions) {
    for (String option : jvmOptions) {
      String[] parts = option.split("=", 2);
      if (option.startsWith("-D") && !UNCOPIED_PROPERTY.matcher(parts[0].substring(2)).matches()) {
        properties.put(parts[0].substring(2), parts.length > 1 ? parts[1] : "");
      }
    }
  }

  /** What has changed since the last call. */
  public Changes takeChanges() {
    // The zone is read before the properties, because its first use sets user.timezone.
    TimeZone zoneNow = TimeZone.getDefault();
    List<Locale> localesNow =
        List.of(
            Locale.getDefault(),
            Locale.getDefault(Locale.Category.DISPLAY),
            Locale.getDefault(Locale.Category.FORMAT));
    Map<String, String> now = new HashMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      String value = System.getProperty(name);
      if (value != null && !UNCOPIED_PROPERTY.matcher(name).matches()) {
        now.put(name, value);
      }
    }
    Map<String, String> set = new HashMap<>(now);
    set.entrySet().removeAll(properties.entrySet());
    Set<String> cleared = new HashSet<>(properties.keySet());
    cleared.removeAll(now.keySet());
    Changes changes =
        new Changes(
            set,
            cleared,
            localesNow.equals(locales) ? List.of() : localesNow,
            zoneNow.equals(zone) ? null : zoneNow);
    properties = now;
    locales = localesNow;
    zone = zoneNow;
    return changes;
  }
}
