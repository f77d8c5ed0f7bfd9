package dev.huddlempi.trace.rank;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Knows, for each thread, which line last called each of the program's methods that make MPI calls.
 * Instrumented programs report both, which saves a stack walk in every call.
 */
public final class Callers {
  private static final ThreadLocal<Callers> OF_THREAD = ThreadLocal.withInitial(Callers::new);

  private final Map<String, String> siteByMethod = new HashMap<>();
  private @Nullable String announced;

  private Callers() {}

  /** The site with this key is about to call a method that makes MPI calls. */
  public static void calling(String method, String site) {
    OF_THREAD.get().siteByMethod.put(method, site);
  }

  /** This method is about to make an MPI call. */
  public static void nextCallIn(String method) {
    Callers callers = OF_THREAD.get();
    callers.announced = callers.siteByMethod.get(method);
  }

  /** The key of the site that has called the method which makes the current MPI call, if known. */
  static @Nullable String take() {
    Callers callers = OF_THREAD.get();
    String site = callers.announced;
    callers.announced = null;
    return site;
  }
}
