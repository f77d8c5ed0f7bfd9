package dev.huddlempi.junit;

import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;

/** Writes down what JUnit knows of a test, for the ranks. */
final class Orders {
  private static final Pattern CLASS_INVOCATION =
      Pattern.compile(".*\\[class-template-invocation:#(\\d+)]");

  /** JUnit searches all of a class's methods each time, which takes longer than a small test. */
  private static final ClassValue<Hooks> HOOKS =
      new ClassValue<>() {
        @Override
        protected Hooks computeValue(Class<?> type) {
          return new Hooks(
              AnnotationSupport.findAnnotatedMethods(type, BeforeAll.class, TOP_DOWN),
              AnnotationSupport.findAnnotatedMethods(type, AfterAll.class, BOTTOM_UP),
              AnnotationSupport.findAnnotatedMethods(type, AfterEach.class, BOTTOM_UP));
        }
      };

  private record Hooks(List<Method> beforeAll, List<Method> afterAll, List<Method> afterEach) {}

  private final Map<Class<?>, List<Argument>> constructorArguments = new HashMap<>();
  private final List<Call> beforeEach = new ArrayList<>();

  /** The number of a class template's invocation, from 1; or 0 for the id of anything else. */
  static int invocationOf(String id) {
    Matcher matcher = CLASS_INVOCATION.matcher(id);
    return matcher.matches() ? Integer.parseInt(matcher.group(1)) : 0;
  }

  /** The contexts of the classes and class invocations around a test, from the outermost. */
  static List<ExtensionContext> containersOf(ExtensionContext test) {
    List<ExtensionContext> containers = new ArrayList<>();
    for (ExtensionContext context = test;
        context.getTestClass().isPresent();
        context = context.getParent().orElseThrow()) {
      if (context.getTestMethod().isEmpty()) {
        containers.add(0, context);
      }
    }
    return containers;
  }

  void noteConstructor(ReflectiveInvocationContext<?> constructor) {
    constructorArguments.put(constructor.getTargetClass(), argumentsOf(constructor));
  }

  void noteBeforeEach(ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    beforeEach.add(callOf(method, Phase.BEFORE_EACH, context));
  }

  Order.Test test(ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws IllegalAccessException {
    List<Object> instances = context.getRequiredTestInstances().getAllInstances();
    List<Order.Level> levels = new ArrayList<>();
    List<Call> afterEach = new ArrayList<>();
    for (ExtensionContext container : containersOf(context)) {
      if (invocationOf(container.getUniqueId()) > 0) {
        levels.remove(levels.size() - 1);
      } else {
        List<Method> methods = HOOKS.get(container.getRequiredTestClass()).afterEach();
        afterEach.addAll(0, calls(methods, Phase.AFTER_EACH, levels.size(), context));
      }
      levels.add(level(container, instances.get(levels.size()), levels.size()));
    }
    return new Order.Test(
        Order.Label.of(context),
        levels,
        beforeEach,
        callOf(method, Phase.TEST, context),
        afterEach);
  }

  private Order.Level level(ExtensionContext container, Object instance, int depth)
      throws IllegalAccessException {
    boolean invoked = invocationOf(container.getUniqueId()) > 0;
    ExtensionContext owner = invoked ? container.getParent().orElseThrow() : container;
    Class<?> type = owner.getRequiredTestClass();
    List<Argument> arguments = constructorArguments.getOrDefault(type, List.of());
    List<Order.FieldValue> fields =
        valuesOf(AnnotationSupport.findAnnotatedFields(type, TempDir.class), "@TempDir", instance);
    Order.Scope invocation = null;
    if (invoked && Features.PARAMETERIZED_CLASSES) {
      ClassArguments supplied = new ClassArguments(container, instance, depth, arguments);
      fields.addAll(supplied.fields());
      invocation = supplied.scope();
    } else if (invoked) {
      invocation = new Order.Scope(Order.Label.of(container), List.of(), List.of());
    }
    return new Order.Level(
        type,
        owner.getTestInstanceLifecycle().equals(Optional.of(TestInstance.Lifecycle.PER_CLASS)),
        type.getNestHost().desiredAssertionStatus(),
        new Order.Scope(
            Order.Label.of(owner),
            calls(HOOKS.get(type).beforeAll(), Phase.BEFORE_ALL, depth, owner),
            calls(HOOKS.get(type).afterAll(), Phase.AFTER_ALL, depth, owner)),
        invocation,
        arguments,
        fields);
  }

  static List<Order.FieldValue> valuesOf(List<Field> fields, String annotation, Object instance)
      throws IllegalAccessException {
    List<Order.FieldValue> values = new ArrayList<>();
    for (Field field : fields) {
      field.setAccessible(true);
      Argument value = Argument.of(field.get(instance));
      if (value.isMissing()) {
        throw new ExtensionConfigurationException(
            "the %s field %s cannot be sent to the ranks of an @MpiTest. Its value, of type %s, must"
                    .formatted(annotation, field.getName(), field.getType().getSimpleName())
                + " be Serializable, or a Path in the default file system.");
      }
      values.add(new Order.FieldValue(field.getDeclaringClass(), field.getName(), value));
    }
    return values;
  }

  private static List<Call> calls(
      List<Method> methods, Phase phase, int depth, ExtensionContext context) {
    return methods.stream()
        .map(method -> Call.of(method, phase, depth, List.of(), context))
        .toList();
  }

  @SuppressWarnings("ReferenceEquality") // A test class may be a record.
  private static Call callOf(
      ReflectiveInvocationContext<Method> method, Phase phase, ExtensionContext context) {
    List<Object> instances = context.getRequiredTestInstances().getAllInstances();
    int depth = instances.size() - 1;
    while (instances.get(depth) != method.getTarget().orElseThrow()) {
      depth--;
    }
    return Call.of(method.getExecutable(), phase, depth, argumentsOf(method), context);
  }

  private static List<Argument> argumentsOf(ReflectiveInvocationContext<?> call) {
    return call.getArguments().stream().map(Argument::of).toList();
  }
}
