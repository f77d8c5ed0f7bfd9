package dev.huddlempi.runtime.error;

import org.jspecify.annotations.Nullable;

/**
 * Makes the MpiException of each error class that Huddle raises. That exception belongs to the api
 * module, which the runtime cannot name, so a {@link Factory} there constructs it. The text of a
 * problem continues a sentence whose subject is the call, as in "was given a count of -1."
 */
public enum ErrorKind {
  ACCESS,
  AMODE,
  ARG,
  BAD_FILE,
  BASE,
  BUFFER,
  COMM,
  COUNT,
  DIMS,
  DISP,
  FILE,
  FILE_EXISTS,
  FILE_IN_USE,
  GROUP,
  IO,
  NAME,
  NOT_SAME,
  NO_MEM,
  NO_SPACE,
  NO_SUCH_FILE,
  OP,
  OTHER,
  PORT,
  QUOTA,
  RANK,
  READ_ONLY,
  REQUEST,
  RMA_SYNC,
  ROOT,
  SERVICE,
  SIZE,
  SPAWN,
  TAG,
  TOPOLOGY,
  TRUNCATE,
  TYPE,
  UNSUPPORTED_OPERATION,
  WIN;

  /** The api module's side of this class. An error class goes by its name. */
  public interface Factory {
    RuntimeException create(String errorClass, String problem, @Nullable Throwable cause);

    /** Null unless the exception is an MpiException. */
    @Nullable String errorClassOf(RuntimeException exception);
  }

  public static Factory factory() {
    return loadFromApi("MpiException$Factory", Factory.class);
  }

  /** Instantiates a class of package dev.huddlempi that is not public. */
  public static <T> T loadFromApi(String name, Class<T> type) {
    try {
      var constructor = Class.forName("dev.huddlempi." + name).getDeclaredConstructor();
      constructor.setAccessible(true);
      return type.cast(constructor.newInstance());
    } catch (ReflectiveOperationException broken) {
      throw new LinkageError("Huddle's api jar is incomplete", broken);
    }
  }

  public RuntimeException error(String problem) {
    return error(problem, null);
  }

  public RuntimeException error(String problem, @Nullable Throwable cause) {
    return factory().create(name(), problem, cause);
  }

  /** {@code what} has its article, as in "a count". */
  public void checkNotNegative(String what, long value) {
    if (value < 0) {
      throw error("was given " + what + " of " + value + "; it must be 0 or more.");
    }
  }

  /** The valid range is from 0 up to, and without, {@code limit}. */
  public void checkInRange(String what, long value, long limit) {
    if (value < 0 || value >= limit) {
      throw outOfRange(what, value, limit);
    }
  }

  public RuntimeException outOfRange(String what, long value, long limit) {
    String range =
        limit == 0 ? "there is none to choose from" : "the valid range is 0 to " + (limit - 1);
    return error("was given " + what + " " + value + "; " + range + ".");
  }

  public static void checkSameLength(
      String first, long firstLength, String second, long secondLength) {
    if (firstLength != secondLength) {
      throw ARG.error(
          "was given " + firstLength + " " + first + " for " + secondLength + " " + second + ".");
    }
  }
}
