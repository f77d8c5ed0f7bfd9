package dev.huddlempi.tests.api;

import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Runs the checks of the named classes in one job, each on a communicator of its own. */
public final class Checklist {
  private Checklist() {}

  public static void main(String[] classes) throws ReflectiveOperationException {
    Comm world = Mpi.init();
    for (String name : classes) {
      for (Method check : checksOf(Class.forName(name), world.size())) {
        try (Comm comm = world.dup()) {
          check.invoke(null, comm);
        } catch (InvocationTargetException failure) {
          throw new AssertionError(check.getName(), failure.getCause());
        }
        world.barrier();
        if (world.rank() == 0) {
          System.out.println("passed " + check.getName());
        }
      }
    }
    Mpi.finish();
  }

  static List<Method> checksOf(Class<?> checks, int ranks) {
    return Stream.of(checks.getDeclaredMethods())
        .filter(method -> method.isAnnotationPresent(Check.class))
        .filter(method -> method.getAnnotation(Check.class).minRanks() <= ranks)
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }
}
