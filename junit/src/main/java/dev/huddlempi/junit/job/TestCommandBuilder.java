package dev.huddlempi.junit.job;

import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.huddlempi.junit.protocol.JupiterFeatures;
import dev.huddlempi.junit.protocol.MethodCall;
import dev.huddlempi.junit.protocol.MethodKind;
import dev.huddlempi.junit.protocol.SerializedArgument;
import dev.huddlempi.junit.protocol.TestCommand;
import dev.huddlempi.junit.protocol.TestCommand.FieldValue;
import dev.huddlempi.junit.protocol.TestCommand.Identity;
import dev.huddlempi.junit.protocol.TestCommand.Scope;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;

/** Collects the methods and arguments of one test as JUnit goes through them, for the ranks. */
public final class TestCommandBuilder {

  /** Caches each class's life-cycle methods, since finding them takes longer than a small test. */
  private static final ClassValue<LifecycleMethods> LIFECYCLE =
      new ClassValue<>() {
        @Override
        protected LifecycleMethods computeValue(Class<?> type) {
          return new LifecycleMethods(
              AnnotationSupport.findAnnotatedMethods(type, BeforeAll.class, TOP_DOWN),
              AnnotationSupport.findAnnotatedMethods(type, AfterAll.class, BOTTOM_UP),
              AnnotationSupport.findAnnotatedMethods(type, AfterEach.class, BOTTOM_UP));
        }
      };

  private record LifecycleMethods(
      List<Method> beforeAll, List<Method> afterAll, List<Method> afterEach) {}

  private final Map<Class<?>, List<SerializedArgument>> constructorArguments = new HashMap<>();
  private final List<MethodCall> beforeEach = new ArrayList<>();

  /** The contexts of the classes and class invocations around a test, from the outermost. */
  public static List<ExtensionContext> containersOf(ExtensionContext test) {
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

  public void addConstructor(ReflectiveInvocationContext<?> constructor) {
    constructorArguments.put(constructor.getTargetClass(), argumentsOf(constructor));
  }

  public void addBeforeEach(ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    beforeEach.add(callOf(method, MethodKind.BEFORE_EACH, context));
  }

  public TestCommand.RunTest build(
      ReflectiveInvocationContext<Method> method, ExtensionContext context)
      throws IllegalAccessException {
    List<Object> instances = context.getRequiredTestInstances().getAllInstances();
    List<TestCommand.TestClass> classes = new ArrayList<>();
    List<MethodCall> afterEach = new ArrayList<>();
    for (ExtensionContext container : containersOf(context)) {
      if (Identity.invocationNumber(container) > 0) {
        // An invocation replaces the entry of its class template, which came just before it.
        classes.remove(classes.size() - 1);
      } else {
        List<Method> methods = LIFECYCLE.get(container.getRequiredTestClass()).afterEach();
        afterEach.addAll(0, calls(methods, MethodKind.AFTER_EACH, classes.size(), context));
      }
      classes.add(testClass(container, instances.get(classes.size()), classes.size()));
    }
    return new TestCommand.RunTest(
        Identity.of(context),
        classes,
        beforeEach,
        callOf(method, MethodKind.TEST, context),
        afterEach);
  }

  private TestCommand.TestClass testClass(ExtensionContext container, Object instance, int depth)
      throws IllegalAccessException {
    boolean invoked = Identity.invocationNumber(container) > 0;
    ExtensionContext owner = invoked ? container.getParent().orElseThrow() : container;
    Class<?> type = owner.getRequiredTestClass();
    List<SerializedArgument> arguments = constructorArguments.getOrDefault(type, List.of());
    List<FieldValue> fields =
        valuesOf(AnnotationSupport.findAnnotatedFields(type, TempDir.class), "@TempDir", instance);
    Scope invocation = null;
    if (invoked && JupiterFeatures.PARAMETERIZED_CLASSES) {
      ParameterizedClassArguments supplied =
          new ParameterizedClassArguments(container, instance, depth, arguments);
      fields.addAll(supplied.fields);
      invocation = supplied.scope();
    } else if (invoked) {
      invocation = new Scope(Identity.of(container), List.of(), List.of());
    }
    return new TestCommand.TestClass(
        type,
        owner.getTestInstanceLifecycle().orElse(TestInstance.Lifecycle.PER_METHOD),
        type.getNestHost().desiredAssertionStatus(),
        new Scope(
            Identity.of(owner),
            calls(LIFECYCLE.get(type).beforeAll(), MethodKind.BEFORE_ALL, depth, owner),
            calls(LIFECYCLE.get(type).afterAll(), MethodKind.AFTER_ALL, depth, owner)),
        invocation,
        arguments,
        fields);
  }

  static List<FieldValue> valuesOf(List<Field> fields, String annotation, Object instance)
      throws IllegalAccessException {
    List<FieldValue> values = new ArrayList<>();
    for (Field field : fields) {
      field.setAccessible(true);
      SerializedArgument value = SerializedArgument.of(field.get(instance));
      if (value.isMissing()) {
        throw new ExtensionConfigurationException(
            "the %s field %s cannot be sent to the ranks of an @MpiTest. Its value, of type %s, must"
                    .formatted(annotation, field.getName(), field.getType().getSimpleName())
                + " be Serializable, or a Path in the default file system.");
      }
      values.add(new FieldValue(field.getDeclaringClass(), field.getName(), value));
    }
    return values;
  }

  private static List<MethodCall> calls(
      List<Method> methods, MethodKind kind, int depth, ExtensionContext context) {
    return methods.stream()
        .map(method -> MethodCall.of(method, kind, depth, List.of(), context))
        .toList();
  }

  @SuppressWarnings("ReferenceEquality") // A test class may be a record.
  private static MethodCall callOf(
      ReflectiveInvocationContext<Method> method, MethodKind kind, ExtensionContext context) {
    List<Object> instances = context.getRequiredTestInstances().getAllInstances();
    int depth = instances.size() - 1;
    while (instances.get(depth) != method.getTarget().orElseThrow()) {
      depth--;
    }
    return MethodCall.of(method.getExecutable(), kind, depth, argumentsOf(method), context);
  }

  private static List<SerializedArgument> argumentsOf(ReflectiveInvocationContext<?> call) {
    return call.getArguments().stream().map(SerializedArgument::of).toList();
  }
}
