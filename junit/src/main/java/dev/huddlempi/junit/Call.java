package dev.huddlempi.junit;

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
 * @param depth which of a test's instances it is called on, from the outermost
 * @param arguments those that JUnit has resolved so far, which may be none
 * @param limit how long it may take; zero for no limit
 */
record Call(
    Class<?> owner,
    String name,
    List<Class<?>> parameters,
    Phase phase,
    int depth,
    List<Argument> arguments,
    Duration limit)
    implements Serializable {

  static Call of(
      Method method, Phase phase, int depth, List<Argument> arguments, ExtensionContext context) {
    return new Call(
        method.getDeclaringClass(),
        method.getName(),
        List.of(method.getParameterTypes()),
        phase,
        depth,
        arguments,
        Deadline.limitOf(method, phase, context));
  }

  static boolean isWorld(Class<?> type) {
    return type == Comm.class || type == Communicator.class;
  }

  Method method() {
    try {
      return owner.getDeclaredMethod(name, parameters.toArray(new Class<?>[0]));
    } catch (NoSuchMethodException changed) {
      throw new LinkageError(owner + " has been compiled again while its tests run", changed);
    }
  }
}
