package dev.huddlempi.junit.rank;

import dev.huddlempi.junit.protocol.JupiterFeatures;
import dev.huddlempi.junit.protocol.TestCommand.Identity;
import dev.huddlempi.junit.protocol.TestCommand.TestClass;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.MediaType;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.extension.ExecutableInvoker;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstances;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A rank's stand-in for JUnit's context of the whole run, of a class or of a test. */
final class RankContext implements ExtensionContext, TestInfo, TestReporter {
  final @Nullable RankContext parent;
  final RankExtensions extensions;
  final Map<RankStore.Key, @Nullable Object> stored =
      Collections.synchronizedMap(new LinkedHashMap<>());

  /** The steps that end this context, the next one first. */
  final Deque<Executable> cleanups = new ArrayDeque<>();

  private final TestRankMain build;
  private final Identity identity;
  private final @Nullable TestClass testClass;
  private final @Nullable Method method;
  private List<Object> instances = List.of();
  private @Nullable Throwable failure;

  private record Instances(List<Object> getAllInstances) implements TestInstances {
    @Override
    public Object getInnermostInstance() {
      return getAllInstances.get(getAllInstances.size() - 1);
    }

    @Override
    public List<Object> getEnclosingInstances() {
      return getAllInstances.subList(0, getAllInstances.size() - 1);
    }

    @Override
    public <T> Optional<T> findInstance(Class<T> type) {
      return getAllInstances.stream()
          .filter(type::isInstance)
          .map(type::cast)
          .reduce((outer, inner) -> inner);
    }
  }

  /** The context of the whole run. */
  RankContext(TestRankMain build) {
    this.build = build;
    parent = null;
    identity = new Identity("[engine:junit-jupiter]", "JUnit Jupiter", Set.of());
    testClass = null;
    method = null;
    extensions = new RankExtensions(build);
  }

  /** The context of a test, or of a class if {@code method} is null. */
  RankContext(RankContext parent, Identity identity, TestClass testClass, @Nullable Method method) {
    build = parent.build;
    this.parent = parent;
    this.identity = identity;
    this.testClass = testClass;
    this.method = method;
    extensions = new RankExtensions(parent.extensions);
  }

  /** The test instances, from the outermost. A class has none unless its tests share one. */
  List<Object> instances() {
    return instances;
  }

  void setInstances(List<Object> all) {
    instances = List.copyOf(all);
  }

  void recordFailure(Throwable thrown) {
    failure = failure == null ? thrown : failure;
  }

  /** The steps that close what extensions have stored, in the order that JUnit uses. */
  @SuppressWarnings("deprecation") // Before 5.13, JUnit closes only what has the older interface.
  List<Executable> storeClosers() {
    List<Executable> closers = new ArrayList<>();
    for (Object value : new ArrayList<>(stored.values())) {
      if (value instanceof Store.CloseableResource resource) {
        closers.add(0, resource::close);
      } else if (value instanceof AutoCloseable resource && closesAll()) {
        closers.add(0, resource::close);
      }
    }
    return closers;
  }

  private boolean closesAll() {
    return JupiterFeatures.STORES_CLOSE_ALL
        && getConfigurationParameter(
                "junit.jupiter.extensions.store.close.autocloseable.enabled", Boolean::valueOf)
            .orElse(true);
  }

  @Override
  public Optional<ExtensionContext> getParent() {
    return Optional.ofNullable(parent);
  }

  @Override
  public ExtensionContext getRoot() {
    return parent == null ? this : parent.getRoot();
  }

  @Override
  public String getUniqueId() {
    return identity.id();
  }

  @Override
  public String getDisplayName() {
    return identity.displayName();
  }

  @Override
  public Set<String> getTags() {
    return identity.tags();
  }

  @Override
  public Optional<AnnotatedElement> getElement() {
    return Optional.<AnnotatedElement>ofNullable(method).or(this::getTestClass);
  }

  @Override
  public Optional<Class<?>> getTestClass() {
    return Optional.ofNullable(testClass).map(TestClass::type);
  }

  @Override
  public List<Class<?>> getEnclosingTestClasses() {
    List<Class<?>> classes = new ArrayList<>();
    for (RankContext outer = parent; outer != null; outer = outer.parent) {
      outer.getTestClass().ifPresent(type -> classes.add(0, type));
    }
    getTestClass().ifPresent(own -> classes.removeIf(own::equals));
    return classes.stream().distinct().toList();
  }

  @Override
  public Optional<TestInstance.Lifecycle> getTestInstanceLifecycle() {
    return Optional.ofNullable(testClass).map(TestClass::lifecycle);
  }

  @Override
  public Optional<Object> getTestInstance() {
    return getTestInstances().map(TestInstances::getInnermostInstance);
  }

  @Override
  public Optional<TestInstances> getTestInstances() {
    return instances.isEmpty() ? Optional.empty() : Optional.of(new Instances(instances));
  }

  @Override
  public Optional<Method> getTestMethod() {
    return Optional.ofNullable(method);
  }

  @Override
  public Optional<Throwable> getExecutionException() {
    return Optional.ofNullable(failure);
  }

  @Override
  public Optional<String> getConfigurationParameter(String key) {
    return build.configuration(key);
  }

  @Override
  public <T> Optional<T> getConfigurationParameter(String key, Function<String, T> transformer) {
    return getConfigurationParameter(key).map(transformer);
  }

  @Override
  public void publishReportEntry(Map<String, String> entry) {
    build.publish(entry);
  }

  @Override
  public void publishEntry(Map<String, String> entry) {
    build.publish(entry);
  }

  @Override
  public void publishFile(String name, MediaType type, ThrowingConsumer<Path> action) {
    throw cannotPublish(name);
  }

  @Override
  @SuppressWarnings("deprecation") // It is the only form in JUnit 5.12 and 5.13.
  public void publishFile(
      String name, org.junit.jupiter.api.extension.MediaType type, ThrowingConsumer<Path> action) {
    throw cannotPublish(name);
  }

  @Override
  public void publishDirectory(String name, ThrowingConsumer<Path> action) {
    throw cannotPublish(name);
  }

  private static ExtensionConfigurationException cannotPublish(String name) {
    return new ExtensionConfigurationException(
        "the ranks of an @MpiTest cannot publish files, such as "
            + name
            + ". If an extension does it, name that in @BuildOnly.");
  }

  @Override
  public Store getStore(Namespace namespace) {
    return new RankStore(this, namespace);
  }

  /** A rank lives no longer than one run, so every wider scope is the root's. */
  @Override
  public Store getStore(StoreScope scope, Namespace namespace) {
    return (scope == StoreScope.EXTENSION_CONTEXT ? this : getRoot()).getStore(namespace);
  }

  @Override
  public ExecutionMode getExecutionMode() {
    return ExecutionMode.SAME_THREAD;
  }

  @Override
  public ExecutableInvoker getExecutableInvoker() {
    return new RankInvoker(this);
  }
}
