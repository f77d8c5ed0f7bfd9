package dev.huddlempi.junit;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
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

/** What JUnit's context of the whole run, of a class or of a test is to the code on a rank. */
final class RankContext implements ExtensionContext, TestInfo, TestReporter {
  private final Build build;
  private final @Nullable RankContext parent;
  private final Order.Label label;
  private final Order.@Nullable Level level;
  private final @Nullable Method method;
  private final RankExtensions extensions;
  private final Map<RankStore.Key, @Nullable Object> stored =
      Collections.synchronizedMap(new LinkedHashMap<>());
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
  RankContext(Build build) {
    this.build = build;
    parent = null;
    label = new Order.Label("[engine:junit-jupiter]", "JUnit Jupiter", Set.of());
    level = null;
    method = null;
    extensions = RankExtensions.autodetected(build);
  }

  /** Without a {@code method}, the context of a class. */
  RankContext(RankContext parent, Order.Label label, Order.Level level, @Nullable Method method) {
    build = parent.build;
    this.parent = parent;
    this.label = label;
    this.level = level;
    this.method = method;
    extensions = parent.extensions.copy();
  }

  @Nullable RankContext parent() {
    return parent;
  }

  RankExtensions extensions() {
    return extensions;
  }

  Map<RankStore.Key, @Nullable Object> stored() {
    return stored;
  }

  /** From the outermost. A class has none unless its tests share one. */
  List<Object> instances() {
    return instances;
  }

  void setInstances(List<Object> all) {
    instances = List.copyOf(all);
  }

  void noteFailure(Throwable thrown) {
    failure = failure == null ? thrown : failure;
  }

  /** What extensions have stored and JUnit would close, in the order of closing. */
  @SuppressWarnings("deprecation") // Before 5.13, JUnit closes only what has the older interface.
  List<Executable> closings() {
    List<Executable> closings = new ArrayList<>();
    for (Object value : new ArrayList<>(stored.values())) {
      if (value instanceof Store.CloseableResource resource) {
        closings.add(0, resource::close);
      } else if (value instanceof AutoCloseable resource && closesAll()) {
        closings.add(0, resource::close);
      }
    }
    return closings;
  }

  private boolean closesAll() {
    return Features.STORES_CLOSE_ALL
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
    return label.id();
  }

  @Override
  public String getDisplayName() {
    return label.displayName();
  }

  @Override
  public Set<String> getTags() {
    return label.tags();
  }

  @Override
  public Optional<AnnotatedElement> getElement() {
    return Optional.<AnnotatedElement>ofNullable(method).or(this::getTestClass);
  }

  @Override
  public Optional<Class<?>> getTestClass() {
    return Optional.ofNullable(level).map(Order.Level::type);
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
    return Optional.ofNullable(level)
        .map(
            own ->
                own.sharesInstance()
                    ? TestInstance.Lifecycle.PER_CLASS
                    : TestInstance.Lifecycle.PER_METHOD);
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

  /** A rank lives no longer than one run, so the wider scopes are that of the run. */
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
    return new Invoker(this);
  }
}
