package dev.huddlempi.junit.rank;

import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.huddlempi.junit.BuildOnly;
import dev.huddlempi.junit.protocol.TestCommand;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.extension.ClassTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * The user's extensions that apply to one context on a rank, in the order in which JUnit registers
 * them. JUnit's own are left out: they have done their work in the build's JVM.
 */
final class RankExtensions {
  private static final String AUTODETECTION = "junit.jupiter.extensions.autodetection.";

  private final List<Extension> registered = new ArrayList<>();
  private final List<Class<?>> buildOnly = new ArrayList<>();

  /** The extensions of the whole run, which JUnit's configuration has it find as services. */
  RankExtensions(TestRankMain build) {
    if (Boolean.parseBoolean(build.configuration(AUTODETECTION + "enabled").orElse("").strip())) {
      String included = build.configuration(AUTODETECTION + "include").orElse("*");
      String excluded = build.configuration(AUTODETECTION + "exclude").orElse("");
      ServiceLoader.load(Extension.class).stream()
          .map(ServiceLoader.Provider::type)
          .filter(type -> matches(type, included) && !matches(type, excluded))
          .forEach(this::add);
    }
  }

  RankExtensions(RankExtensions parent) {
    registered.addAll(parent.registered);
    buildOnly.addAll(parent.buildOnly);
  }

  /** In JUnit's patterns, a star stands for any text and a dot also for a dollar sign. */
  private static boolean matches(Class<?> type, String patterns) {
    return type.getName()
        .matches(
            patterns
                .replace(" ", "")
                .replace("$", "\\$")
                .replace(".", "[.$]")
                .replace("*", ".+")
                .replace(',', '|'));
  }

  /** Adds a class's extensions, except those in instance fields, which need an instance. */
  void addOfClass(Class<?> type) throws IllegalAccessException {
    AnnotationSupport.findAnnotation(type, BuildOnly.class)
        .ifPresent(listed -> buildOnly.addAll(List.of(listed.value())));
    registered.removeIf(extension -> !runsOnRanks(extension.getClass()));
    addDeclared(type);
    for (Field field : fieldsOf(type)) {
      addDeclared(field);
      if (ModifierSupport.isStatic(field)) {
        addValue(field, null);
      }
    }
    addOfParameters(RankInvoker.constructorOf(type));
    for (Class<? extends Annotation> hook :
        List.of(BeforeAll.class, BeforeEach.class, AfterEach.class, AfterAll.class)) {
      AnnotationSupport.findAnnotatedMethods(type, hook, TOP_DOWN).forEach(this::addOfParameters);
    }
  }

  void addOfInstance(Object instance) throws IllegalAccessException {
    for (Field field : fieldsOf(instance.getClass())) {
      if (ModifierSupport.isNotStatic(field)) {
        addValue(field, instance);
      }
    }
  }

  void addOfTest(Method method) {
    addDeclared(method);
    addOfParameters(method);
  }

  /** Adds the extensions that a user's class template provider gives to one invocation. */
  void addOfInvocation(ExtensionContext template, ExtensionContext invocation) {
    ofType(ClassTemplateInvocationContextProvider.class).stream()
        .filter(provider -> provider.supportsClassTemplate(template))
        .flatMap(provider -> provider.provideClassTemplateInvocationContexts(template))
        .skip(TestCommand.Identity.invocationNumber(invocation) - 1L)
        .findFirst()
        .ifPresent(
            provided -> {
              provided.getAdditionalExtensions().forEach(this::add);
              provided.prepareInvocation(invocation);
            });
  }

  private static List<Field> fieldsOf(Class<?> type) {
    return ReflectionSupport.findFields(type, field -> field.getAnnotations().length > 0, TOP_DOWN)
        .stream()
        .sorted(Comparator.comparingInt(RankExtensions::orderOf))
        .toList();
  }

  private static int orderOf(Field field) {
    return AnnotationSupport.findAnnotation(field, Order.class)
        .map(Order::value)
        .orElse(Order.DEFAULT);
  }

  private void addOfParameters(java.lang.reflect.Executable executable) {
    Arrays.stream(executable.getParameters()).forEach(this::addDeclared);
  }

  private void addDeclared(AnnotatedElement element) {
    for (ExtendWith declared :
        AnnotationSupport.findRepeatableAnnotations(element, ExtendWith.class)) {
      Arrays.stream(declared.value()).forEach(this::add);
    }
  }

  private void addValue(Field field, @Nullable Object instance) throws IllegalAccessException {
    if (AnnotationSupport.isAnnotated(field, RegisterExtension.class)) {
      field.setAccessible(true);
      if (field.get(instance) instanceof Extension extension) {
        add(extension);
      }
    }
  }

  private void add(Class<? extends Extension> type) {
    if (runsOnRanks(type) && registered.stream().noneMatch(known -> known.getClass() == type)) {
      registered.add(ReflectionSupport.newInstance(type));
    }
  }

  private void add(Extension extension) {
    if (runsOnRanks(extension.getClass())) {
      registered.add(extension);
    }
  }

  private boolean runsOnRanks(Class<?> type) {
    return !type.getPackageName().equals(BuildOnly.class.getPackageName())
        && !type.getName().matches("org\\.junit\\.jupiter\\.(api|engine|params)\\..*")
        && buildOnly.stream().noneMatch(listed -> listed.isAssignableFrom(type));
  }

  <E> List<E> ofType(Class<E> type) {
    return registered.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** The extensions from the last to the first, as JUnit wraps and unwinds them. */
  <E> List<E> reversed(Class<E> type) {
    List<E> found = new ArrayList<>(ofType(type));
    Collections.reverse(found);
    return found;
  }
}
