package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.LaunchException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** A program's entry point, in any of the forms that Java 25 allows. */
public record MainMethod(Class<?> type, Method method) {

  public static MainMethod find(String className) throws LaunchException {
    try {
      Class<?> type =
          Class.forName(className, false, Thread.currentThread().getContextClassLoader());
      Method method = lookUp(type, String[].class);
      if (method == null) {
        method = lookUp(type);
      }
      if (method == null) {
        throw new LaunchException(
            "class " + className + " has no method public static void main(String[] args)");
      }
      return new MainMethod(type, method);
    } catch (ClassNotFoundException | LinkageError e) {
      throw new LaunchException("cannot load class " + className, e);
    }
  }

  private static @Nullable Method lookUp(Class<?> type, Class<?>... parameters) {
    try {
      return ifMain(type.getMethod("main", parameters));
    } catch (NoSuchMethodException notPublic) {
      for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
        try {
          return ifMain(owner.getDeclaredMethod("main", parameters));
        } catch (NoSuchMethodException e) {
          // The method may be declared in a superclass.
        }
      }
      return null;
    }
  }

  private static @Nullable Method ifMain(Method method) {
    return method.getReturnType() == void.class && !Modifier.isPrivate(method.getModifiers())
        ? method
        : null;
  }

  public void invoke(String[] arguments) throws LaunchException, InvocationTargetException {
    try {
      Object instance = null;
      if (Modifier.isStatic(method.getModifiers())) {
        // Calling an inherited main would initialise only the class that declares it.
        Class.forName(type.getName(), true, type.getClassLoader());
      } else {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        instance = constructor.newInstance();
      }
      method.setAccessible(true);
      if (method.getParameterCount() == 0) {
        method.invoke(instance);
      } else {
        method.invoke(instance, (Object) arguments);
      }
    } catch (NoSuchMethodException | InstantiationException e) {
      throw new LaunchException(
          "main of "
              + type.getName()
              + " is not static, so its class must be concrete and have a constructor without"
              + " parameters");
    } catch (ClassNotFoundException | IllegalAccessException e) {
      throw new LaunchException("cannot call main of " + type.getName(), e);
    }
  }
}
