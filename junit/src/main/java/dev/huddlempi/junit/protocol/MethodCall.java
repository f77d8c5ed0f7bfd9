package dev.huddlempi.junit.protocol;

import dev.huddlempi.Comm;
import dev.huddlempi.Communicator;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A method for the ranks to call.
 *
 * @param depth the index of its target among a nested test's instances, from the outermost
 * @param arguments those that JUnit has resolved so far, which may be none
 * @param limit how long it may take; zero for no limit
 */
public record MethodCall(
    Class<?> owner,
    String name,
    List<Class<?>> parameters,
    MethodKind kind,
    int depth,
    List<SerializedArgument> arguments,
    Duration limit)
    implements Serializable {

  public static MethodCall of(
      Method method,
      MethodKind kind,
      int depth,
      List<SerializedArgument> arguments,
      ExtensionContext context) {
    return new MethodCall(
        method.getDeclaringClass(),
        method.getName(),
        List.of(method.getParameterTypes()),
        kind,
        depth,
        arguments,
        MethodTimeout.limitOf(method, kind, context));
  }

  public static boolean isWorldType(Class<?> type) {
    return type == Comm.class || type == Communicator.class;
  }

  public Method method() {
    try {
      return owner.getDeclaredMethod(name, parameters.toArray(new Class<?>[0]));
    } catch (NoSuchMethodException changed) {
      throw new LinkageError(owner + " has been compiled again while its tests run", changed);
    }
  }
}
