package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.runtime.value.ValueCodec;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of one communicator, datatype or window. Values are stored serialized, so that
 * each read returns its own copy.
 */
final class Attributes {
  private final Keyvals keyvals;
  private final boolean describesJob;
  private final Map<Integer, byte[]> values = new HashMap<>();

  /** With {@code describesJob}, the handle also has the predefined attributes, such as TAG_UB. */
  Attributes(Keyvals keyvals, boolean describesJob) {
    this.keyvals = keyvals;
    this.describesJob = describesJob;
  }

  synchronized Attributes copy() {
    Attributes copy = new Attributes(keyvals, describesJob);
    copy.values.putAll(values);
    return copy;
  }

  synchronized void set(int keyval, @Nullable Object value) {
    keyvals.check(keyval);
    try {
      values.put(keyval, ValueCodec.encode(value));
    } catch (IOException failure) {
      throw Errors.of(ErrorClass.ARG, "cannot serialize the value: " + failure);
    }
  }

  synchronized Optional<Object> get(int keyval) {
    if (keyvals == Keyvals.OF_COMMUNICATORS
        && keyval >= MPI.TAG_UB
        && keyval <= MPI.UNIVERSE_SIZE) {
      return describesJob ? Optional.of(predefined(keyval)) : Optional.empty();
    }
    byte[] bytes = values.get(keyval);
    if (bytes == null) {
      keyvals.check(keyval);
      return Optional.empty();
    }
    try {
      return Optional.ofNullable(ValueCodec.decode(bytes));
    } catch (IOException failure) {
      throw Errors.of(ErrorClass.OTHER, "cannot deserialize the value: " + failure);
    }
  }

  /** Accepts a freed key that still has a value, because freeing a key deletes no attribute. */
  synchronized void delete(int keyval) {
    if (values.remove(keyval) == null) {
      keyvals.check(keyval);
    }
  }

  private static Object predefined(int keyval) {
    int universeSize = Math.max(Mpi.world().size(), Runtime.getRuntime().availableProcessors());
    return Map.<Integer, Object>of(
            MPI.TAG_UB,
            Integer.MAX_VALUE,
            MPI.HOST,
            MPI.PROC_NULL,
            MPI.IO,
            MPI.ANY_SOURCE,
            MPI.WTIME_IS_GLOBAL,
            Extensions.isOnOneHost(Mpi.world()),
            MPI.APPNUM,
            Mpi.appNumber(),
            MPI.LASTUSEDCODE,
            MPI.ERR_LASTCODE)
        .getOrDefault(keyval, universeSize);
  }
}
