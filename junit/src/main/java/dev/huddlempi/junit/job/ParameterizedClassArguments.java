package dev.huddlempi.junit.job;

import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import dev.huddlempi.junit.protocol.MethodCall;
import dev.huddlempi.junit.protocol.MethodKind;
import dev.huddlempi.junit.protocol.SerializedArgument;
import dev.huddlempi.junit.protocol.TestCommand;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/** The arguments of one {@code @ParameterizedClass} invocation, and the code that takes them. */
final class ParameterizedClassArguments {
  private final ExtensionContext invocation;
  private final int depth;
  final List<TestCommand.FieldValue> fields;

  /** The arguments by index, as the methods before and after the invocation take them. */
  private final List<SerializedArgument> indexed;

  ParameterizedClassArguments(
      ExtensionContext invocation, Object instance, int depth, List<SerializedArgument> arguments)
      throws IllegalAccessException {
    this.invocation = invocation;
    this.depth = depth;
    Class<?> type = invocation.getRequiredTestClass();
    var found = new ArrayList<>(AnnotationSupport.findAnnotatedFields(type, Parameter.class));
    // A field without an index has -1, and so comes last.
    found.sort((one, other) -> Integer.compareUnsigned(indexOf(one), indexOf(other)));
    fields = TestCommandBuilder.valuesOf(found, "@Parameter", instance);
    // Without such fields the constructor takes the arguments, after any outer instance.
    indexed =
        fields.isEmpty()
            ? arguments.stream().skip(depth > 0 ? 1 : 0).toList()
            : fields.stream().map(TestCommand.FieldValue::value).toList();
  }

  private static int indexOf(Field field) {
    return AnnotationSupport.findAnnotation(field, Parameter.class).orElseThrow().value();
  }

  TestCommand.Scope scope() {
    return new TestCommand.Scope(
        TestCommand.Identity.of(invocation),
        calls(
            BeforeParameterizedClassInvocation.class,
            BeforeParameterizedClassInvocation::injectArguments,
            TOP_DOWN),
        calls(
            AfterParameterizedClassInvocation.class,
            AfterParameterizedClassInvocation::injectArguments,
            BOTTOM_UP));
  }

  private <A extends Annotation> List<MethodCall> calls(
      Class<A> annotation, Predicate<A> takesArguments, HierarchyTraversalMode order) {
    List<MethodCall> calls = new ArrayList<>();
    for (Method method :
        AnnotationSupport.findAnnotatedMethods(
            invocation.getRequiredTestClass(), annotation, order)) {
      boolean takes =
          AnnotationSupport.findAnnotation(method, annotation).filter(takesArguments).isPresent();
      calls.add(
          MethodCall.of(
              method, MethodKind.CLASS_INVOCATION, depth, takes ? indexed : List.of(), invocation));
    }
    return calls;
  }
}
