package dev.huddlempi.junit.protocol;

import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;

/** The kinds of method in a test class. Each has its own hooks in JUnit's extension API. */
public enum MethodKind {
  BEFORE_ALL,
  BEFORE_EACH,
  TEST,
  AFTER_EACH,
  AFTER_ALL,

  /** Before or after one invocation of a {@code @ParameterizedClass}. No extension sees these. */
  CLASS_INVOCATION;

  public void intercept(
      InvocationInterceptor interceptor,
      InvocationInterceptor.Invocation<Void> next,
      ReflectiveInvocationContext<Method> call,
      ExtensionContext context)
      throws Throwable {
    switch (this) {
      case BEFORE_ALL -> interceptor.interceptBeforeAllMethod(next, call, context);
      case BEFORE_EACH -> interceptor.interceptBeforeEachMethod(next, call, context);
      case TEST -> interceptor.interceptTestTemplateMethod(next, call, context);
      case AFTER_EACH -> interceptor.interceptAfterEachMethod(next, call, context);
      case AFTER_ALL -> interceptor.interceptAfterAllMethod(next, call, context);
      case CLASS_INVOCATION -> next.proceed();
    }
  }

  /** Offers an exception to an extension's handler, and returns only if that swallows it. */
  public void handle(Extension extension, ExtensionContext context, Throwable thrown)
      throws Throwable {
    if (this == TEST && extension instanceof TestExecutionExceptionHandler handler) {
      handler.handleTestExecutionException(context, thrown);
    } else if (extension instanceof LifecycleMethodExecutionExceptionHandler handler) {
      switch (this) {
        case BEFORE_ALL -> handler.handleBeforeAllMethodExecutionException(context, thrown);
        case BEFORE_EACH -> handler.handleBeforeEachMethodExecutionException(context, thrown);
        case AFTER_EACH -> handler.handleAfterEachMethodExecutionException(context, thrown);
        case AFTER_ALL -> handler.handleAfterAllMethodExecutionException(context, thrown);
        case TEST, CLASS_INVOCATION -> throw thrown;
      }
    } else {
      throw thrown;
    }
  }
}
