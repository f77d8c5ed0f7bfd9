package dev.huddlempi.junit;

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
 * The system properties, locales and time zone of the build's JVM, as far as a job's ranks know
 * them. Only changes are sent, so what a rank has set itself lasts as it would in one JVM.
 */
final class Defaults {
  /** These describe one JVM, or reach the ranks as JVM options. */
  private static final Pattern OWN_PROPERTY =
      Pattern.compile("(huddle|jdk\\.module|sun\\.(java|boot))\\..*|java\\.(class\\.path|vm\\..*)");

  private Map<String, String> properties = new HashMap<>();
  private List<Locale> locales = List.of();
  private @Nullable TimeZone zone;

  /**
   * What a rank has to change.
   *
   * @param locales the default, the one for display and the one for formats; or none
   */
  record Changes(
      Map<String, String> set, Set<String> cleared, List<Locale> locales, @Nullable TimeZone zone)
      implements Serializable {
    static final Changes NONE = new Changes(Map.of(), Set.of(), List.of(), null);

    void apply() {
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

  /** For ranks that start with these options. */
  Defaults(List<String> jvmOptions) {
    for (String option : jvmOptions) {
      String[] parts = option.split("=", 2);
      if (option.startsWith("-D") && !OWN_PROPERTY.matcher(parts[0].substring(2)).matches()) {
        properties.put(parts[0].substring(2), parts.length > 1 ? parts[1] : "");
      }
    }
  }

  /** What has changed since the last call. */
  Changes takeChanges() {
    // The first call of this sets a property.
    TimeZone zoneNow = TimeZone.getDefault();
    List<Locale> localesNow =
        List.of(
            Locale.getDefault(),
            Locale.getDefault(Locale.Category.DISPLAY),
            Locale.getDefault(Locale.Category.FORMAT));
    Map<String, String> now = new HashMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      String value = System.getProperty(name);
      if (value != null && !OWN_PROPERTY.matcher(name).matches()) {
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
