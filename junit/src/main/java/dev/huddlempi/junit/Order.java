package dev.huddlempi.junit;

import java.io.File;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.TestInfo;

/** What the build's JVM asks of all ranks. Each answers with {@link Report}s. */
sealed interface Order extends Serializable {
  /** Comes first, with the system properties that a build sets after its JVM has started. */
  record Prepare(Map<String, String> properties, boolean check) implements Order {}

  /** Runs the {@code @AfterAll} methods of a {@link Scope}. */
  record Leave(String scope) implements Order {}

  /**
   * Runs a test.
   *
   * @param scopes its class, after those in which that is nested
   */
  record Test(
      String displayName,
      Set<String> tags,
      List<Scope> scopes,
      List<Call> beforeEach,
      Call call,
      List<Call> afterEach)
      implements Order, TestInfo {

    @Override
    public String getDisplayName() {
      return displayName;
    }

    @Override
    public Set<String> getTags() {
      return tags;
    }

    @Override
    public Optional<Class<?>> getTestClass() {
      return Optional.of(scopes.get(scopes.size() - 1).type());
    }

    @Override
    public Optional<Method> getTestMethod() {
      return Optional.of(call.method());
    }
  }

  /**
   * One run of a test class.
   *
   * @param sharesInstance whether all its tests use one instance
   */
  record Scope(
      String id,
      Class<?> type,
      boolean sharesInstance,
      List<Call> beforeAll,
      List<Call> afterAll,
      List<TempField> tempFields)
      implements Serializable {}

  /** A field that holds a {@code @TempDir}, which all ranks share. */
  record TempField(Class<?> owner, String name, File directory) implements Serializable {}
}
