package dev.huddlempi.junit;

import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Finds what else multiplies a test method, such as {@code @ParameterizedTest}. JUnit adds up the
 * invocations of all templates, and cannot be told to leave any out. So those of the others run on
 * the first number of ranks, and {@link MpiTestExtension} asks for them again for each further
 * number.
 */
final class OtherTemplates {
  /** JUnit registers this one for every test, so no annotation names it. */
  private static final String REPETITIONS =
      "org.junit.jupiter.engine.extension.RepeatedTestExtension";

  private OtherTemplates() {}

  static List<TestTemplateInvocationContextProvider> of(ExtensionContext context) {
    Method method = context.getRequiredTestMethod();
    Set<Class<?>> types = new LinkedHashSet<>();
    if (AnnotationSupport.isAnnotated(method, RepeatedTest.class)) {
      ReflectionSupport.tryToLoadClass(REPETITIONS).ifSuccess(types::add);
    }
    for (ExtendWith declared :
        AnnotationSupport.findRepeatableAnnotations(method, ExtendWith.class)) {
      types.addAll(List.of(declared.value()));
    }
    types.remove(MpiTestExtension.class);
    return types.stream()
        .filter(TestTemplateInvocationContextProvider.class::isAssignableFrom)
        .map(type -> (TestTemplateInvocationContextProvider) ReflectionSupport.newInstance(type))
        .filter(provider -> provider.supportsTestTemplate(context))
        .toList();
  }
}
