package dev.huddlempi.junit;

import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What the build's JVM asks of all ranks. Each answers with {@link Report}s. */
sealed interface Order extends Serializable {
  /** Comes first, and again whenever the build's JVM has changed its defaults. */
  record Prepare(Defaults.Changes changes, boolean assertions) implements Order {}

  /** Ends a {@link Scope}. */
  record Leave(String scope) implements Order {}

  /**
   * Runs a test.
   *
   * @param levels its class, after those in which that is nested
   */
  record Test(
      Label label, List<Level> levels, List<Call> beforeEach, Call call, List<Call> afterEach)
      implements Order {}

  /** How JUnit knows a class or a test. */
  record Label(String id, String displayName, Set<String> tags) implements Serializable {
    static Label of(ExtensionContext context) {
      return new Label(
          context.getUniqueId(), context.getDisplayName(), new LinkedHashSet<>(context.getTags()));
    }
  }

  /**
   * One of a test's classes, and what its instance needs.
   *
   * @param sharesInstance whether all its tests use one instance
   * @param assertions whether {@code assert} is enabled in it
   * @param invocation null unless it is a class template, such as a {@code @ParameterizedClass}
   */
  record Level(
      Class<?> type,
      boolean sharesInstance,
      boolean assertions,
      Scope scope,
      @Nullable Scope invocation,
      List<Argument> constructorArguments,
      List<FieldValue> fields)
      implements Serializable {}

  /** One run of a class, or one invocation of a class template, and the methods around it. */
  record Scope(Label label, List<Call> before, List<Call> after) implements Serializable {}

  /** A field that JUnit itself has filled: a {@code @TempDir} or a {@code @Parameter}. */
  record FieldValue(Class<?> owner, String name, Argument value) implements Serializable {}
}
