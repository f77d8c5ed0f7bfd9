package dev.huddlempi.junit.protocol;

import java.io.Serializable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A command from the build's JVM to all ranks. Each rank answers with {@link RankEvent}s. */
public sealed interface TestCommand extends Serializable {
  /** Sets a rank's JVM defaults. It is sent first, and again whenever they change. */
  record Configure(JvmDefaults.Changes changes, boolean assertions) implements TestCommand {}

  /**
   * Begins a test's classes, which runs their {@code @BeforeAll} methods, unless they have begun.
   */
  record BeginClasses(List<TestClass> classes) implements TestCommand {}

  /** Ends the {@link Scope} with this id, which runs its {@code @AfterAll} methods. */
  record EndScope(String scope) implements TestCommand {}

  /**
   * Runs a test with its life-cycle methods.
   *
   * @param classes the classes in which the test is nested, from the outermost to its own
   */
  record RunTest(
      Identity identity,
      List<TestClass> classes,
      List<MethodCall> beforeEach,
      MethodCall call,
      List<MethodCall> afterEach)
      implements TestCommand {}

  /** The unique id, display name and tags that JUnit has given to a class or a test. */
  record Identity(String id, String displayName, Set<String> tags) implements Serializable {
    private static final Pattern INVOCATION =
        Pattern.compile(".*\\[class-template-invocation:#(\\d+)]");

    /** Which invocation of a class template a context is, counted from 1; or 0 if it is none. */
    public static int invocationNumber(ExtensionContext context) {
      Matcher matcher = INVOCATION.matcher(context.getUniqueId());
      return matcher.matches() ? Integer.parseInt(matcher.group(1)) : 0;
    }

    public static Identity of(ExtensionContext context) {
      return new Identity(
          context.getUniqueId(), context.getDisplayName(), new LinkedHashSet<>(context.getTags()));
    }
  }

  /**
   * One of a test's classes, and what its instance needs.
   *
   * @param assertions whether {@code assert} is enabled in it
   * @param invocation null unless it is a class template, such as a {@code @ParameterizedClass}
   */
  record TestClass(
      Class<?> type,
      Lifecycle lifecycle,
      boolean assertions,
      Scope scope,
      @Nullable Scope invocation,
      List<SerializedArgument> constructorArguments,
      List<FieldValue> fields)
      implements Serializable {}

  /** One run of a class, or one invocation of a class template, and the methods around it. */
  record Scope(Identity identity, List<MethodCall> before, List<MethodCall> after)
      implements Serializable {}

  /** A field that JUnit itself has filled: a {@code @TempDir} or a {@code @Parameter}. */
  record FieldValue(Class<?> owner, String name, SerializedArgument value)
      implements Serializable {}
}
