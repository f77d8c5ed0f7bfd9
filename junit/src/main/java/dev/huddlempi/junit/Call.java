package dev.huddlempi.junit;

import dev.huddlempi.Comm;
import dev.huddlempi.Communicator;
import dev.huddlempi.Mpi;
import java.io.File;
import java.io.Serializable;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ParameterResolutionException;

/**
 * A method for the ranks to call.
 *
 * @param depth which of a test's instances it is called on, from the outermost
 * @param arguments those that JUnit has resolved, in the form in which they travel
 */
record Call(
    Class<?> owner,
    String name,
    List<Class<?>> parameters,
    int depth,
    List<@Nullable Object> arguments)
    implements Serializable {

  /** With no {@code resolved} arguments, the method can take only what a rank has itself. */
  static Call of(Method method, int depth, List<?> resolved) {
    List<@Nullable Object> arguments = new ArrayList<>();
    Class<?>[] types = method.getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      Object value = i < resolved.size() ? resolved.get(i) : null;
      if (isWorld(types[i]) || types[i] == TestInfo.class) {
        arguments.add(null);
      } else if (i < resolved.size() && canTravel(value)) {
        arguments.add(pack(value));
      } else {
        throw unsupported(method, types[i]);
      }
    }
    return new Call(method.getDeclaringClass(), method.getName(), List.of(types), depth, arguments);
  }

  static ParameterResolutionException unsupported(Executable method, Class<?> type) {
    return new ParameterResolutionException(
        method.getName()
            + " runs on the ranks of an @MpiTest, and cannot take a "
            + type.getSimpleName()
            + " there. Comm and TestInfo can be passed; a test and its @BeforeEach methods can also"
            + " take a @TempDir or any Serializable.");
  }

  static boolean isWorld(Class<?> type) {
    return type == Comm.class || type == Communicator.class;
  }

  private static boolean canTravel(@Nullable Object value) {
    return value == null || value instanceof Path || value instanceof Serializable;
  }

  static @Nullable Object pack(@Nullable Object value) {
    return value instanceof Path path ? path.toFile() : value;
  }

  static @Nullable Object unpack(@Nullable Object value, Class<?> type) {
    return type == Path.class && value instanceof File file ? file.toPath() : value;
  }

  Method method() {
    try {
      return owner.getDeclaredMethod(name, parameters.toArray(new Class<?>[0]));
    } catch (NoSuchMethodException changed) {
      throw new LinkageError(owner + " has been compiled again while its tests run", changed);
    }
  }

  void invoke(@Nullable Object target, TestInfo info) throws Throwable {
    @Nullable Object[] values = new Object[parameters.size()];
    for (int i = 0; i < values.length; i++) {
      Class<?> type = parameters.get(i);
      values[i] =
          isWorld(type)
              ? Mpi.world()
              : type == TestInfo.class ? info : unpack(arguments.get(i), type);
    }
    Method method = method();
    method.setAccessible(true);
    try {
      method.invoke(target, values);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
