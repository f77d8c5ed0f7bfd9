package dev.huddlempi.tests.harness;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs test classes as a build would, in this JVM or in one of their own. */
public final class JunitRun {
  private JunitRun() {}

  /** Each test's result by its method and display name, and that of each container that failed. */
  public static Map<String, TestExecutionResult> of(String... classes) {
    Map<String, TestExecutionResult> results = new LinkedHashMap<>();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(Arrays.stream(classes).map(DiscoverySelectors::selectClass).toList())
                .filters(EngineFilter.includeEngines("junit-jupiter"))
                .build(),
            new TestExecutionListener() {
              @Override
              public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.isTest()
                    && test.getSource().orElseThrow() instanceof MethodSource source) {
                  results.put(source.getMethodName() + " " + test.getDisplayName(), result);
                } else if (result.getThrowable().isPresent()) {
                  results.put(test.getDisplayName(), result);
                }
              }
            });
    return results;
  }

  /** A JVM that runs {@link #main}, once the classes are added as arguments. */
  public static Launch inOwnJvm(String classPath, String... options) {
    return Launch.java("-XX:TieredStopAtLevel=1")
        .args((Object[]) options)
        .args(
            "-cp",
            Launch.path(classPath, System.getProperty("java.class.path")),
            JunitRun.class.getName());
  }

  public static void main(String[] classes) {
    // Surefire enables assertions in this way, and not with an option that ranks would inherit.
    ClassLoader.getSystemClassLoader().setDefaultAssertionStatus(true);
    of(classes)
        .forEach(
            (name, result) ->
                System.out.println(
                    name
                        + " "
                        + result.getStatus()
                        + result
                            .getThrowable()
                            .map(thrown -> " " + thrown.getMessage())
                            .orElse("")));
    System.exit(0);
  }
}
