package dev.huddlempi.junit;

import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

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

/** The arguments of one invocation of a {@code @ParameterizedClass}, and where they go. */
final class ClassArguments {
  private final ExtensionContext invocation;
  private final int depth;
  private final List<Order.FieldValue> fields;

  /** In the order of their indices, in which the methods around the invocation take them. */
  private final List<Argument> indexed;

  ClassArguments(
      ExtensionContext invocation, Object instance, int depth, List<Argument> ofConstructor)
      throws IllegalAccessException {
    this.invocation = invocation;
    this.depth = depth;
    List<Field> found =
        new ArrayList<>(
            AnnotationSupport.findAnnotatedFields(
                invocation.getRequiredTestClass(), Parameter.class));
    // A field without an index has -1, and so comes last.
    found.sort((one, other) -> Integer.compareUnsigned(indexOf(one), indexOf(other)));
    fields = Orders.valuesOf(found, "@Parameter", instance);
    indexed =
        fields.isEmpty()
            ? ofConstructor.stream().skip(depth > 0 ? 1 : 0).toList()
            : fields.stream().map(Order.FieldValue::value).toList();
  }

  private static int indexOf(Field field) {
    return AnnotationSupport.findAnnotation(field, Parameter.class).orElseThrow().value();
  }

  List<Order.FieldValue> fields() {
    return fields;
  }

  Order.Scope scope() {
    return new Order.Scope(
        Order.Label.of(invocation),
        calls(
            BeforeParameterizedClassInvocation.class,
            BeforeParameterizedClassInvocation::injectArguments,
            TOP_DOWN),
        calls(
            AfterParameterizedClassInvocation.class,
            AfterParameterizedClassInvocation::injectArguments,
            BOTTOM_UP));
  }

  private <A extends Annotation> List<Call> calls(
      Class<A> annotation, Predicate<A> takesArguments, HierarchyTraversalMode order) {
    List<Call> calls = new ArrayList<>();
    for (Method method :
        AnnotationSupport.findAnnotatedMethods(
            invocation.getRequiredTestClass(), annotation, order)) {
      boolean takes =
          AnnotationSupport.findAnnotation(method, annotation).filter(takesArguments).isPresent();
      calls.add(
          Call.of(method, Phase.CLASS_INVOCATION, depth, takes ? indexed : List.of(), invocation));
    }
    return calls;
  }
}
