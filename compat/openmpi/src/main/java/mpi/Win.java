package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.dialect.FastPathCalls;
import dev.huddlempi.dialect.RawBuffers;
import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.transport.unsafe.Addresses;
import java.nio.Buffer;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A window. Sizes and displacement units count the buffer's elements: ints for an IntBuffer. */
public final class Win implements Freeable {
  public static final int WIN_NULL = 0;
  public static final int FLAVOR_PRIVATE = 0;
  public static final int FLAVOR_SHARED = 1;

  private static final int ASSERTIONS =
      MPI.MODE_NOCHECK
          | MPI.MODE_NOPRECEDE
          | MPI.MODE_NOPUT
          | MPI.MODE_NOSTORE
          | MPI.MODE_NOSUCCEED;

  private final Attributes attributes = new Attributes(Keyvals.OF_WINDOWS, false);
  private final Map<Buffer, Long> attached = Collections.synchronizedMap(new IdentityHashMap<>());
  private final Map<Integer, Object> predefined;

  /**
   * A private communicator that holds the error handler of the window and its requests. After the
   * window is freed, this is COMM_WORLD.
   */
  private Comm errors = new Comm(MPI.ERRORS_ARE_FATAL);

  private @Nullable Window api;

  /** What this rank exposes in the window. The memory is null in a dynamic window. */
  private record Exposed(@Nullable Buf memory, long statedBytes, long unitBytes) {}

  public Win(@Nullable Buffer base, int size, int dispUnit, Info info, Comm comm)
      throws MPIException {
    this(
        comm.call(() -> new Exposed(memory(base, size), bytes(base, size), bytes(base, dispUnit))),
        info,
        comm);
  }

  /**
   * Exposes {@code base} if it is large enough, because the bindings give a program no way to reach
   * memory that the window allocates.
   */
  public Win(int size, int dispUnit, Info info, Comm comm, @Nullable Buffer base, int flavor)
      throws MPIException {
    this(
        comm.call(
            () ->
                new Exposed(
                    allocated(base, size, flavor), bytes(base, size), bytes(base, dispUnit))),
        info,
        comm);
  }

  public Win(Info info, Comm comm) throws MPIException {
    this(new Exposed(null, 0, 1), info, comm);
  }

  private Win(Exposed exposed, Info info, Comm comm) throws MPIException {
    Buf memory = exposed.memory;
    api = comm.call(() -> open(exposed, info, comm));
    errors.bind(comm.api());
    predefined =
        Map.of(
            MPI.WIN_BASE,
            memory == null ? 0L : RawBuffers.address(memory),
            MPI.WIN_SIZE,
            MPI.intOrUndefined(exposed.statedBytes),
            MPI.WIN_DISP_UNIT,
            MPI.intOrUndefined(exposed.unitBytes));
  }

  private static Window open(Exposed exposed, Info info, Comm comm) {
    dev.huddlempi.Info hints = Info.addedTo(dev.huddlempi.Info.EMPTY, info);
    var ranks = comm.api(dev.huddlempi.Comm.class, ErrorClass.COMM, "an intracommunicator");
    Buf memory = exposed.memory;
    Window window =
        memory == null ? Window.dynamic(ranks) : Window.create(ranks, memory, exposed.unitBytes);
    window.setInfo(hints);
    return window;
  }

  private static long bytes(@Nullable Buffer base, int elements) {
    return base == null ? elements : (long) elements * Addresses.elementBytes(base);
  }

  /**
   * A view of the window's memory, cut to the buffer's capacity. In existing programs, ranks that
   * are never a target often pass the same size as the others, with a smaller buffer.
   */
  private static Buf memory(@Nullable Buffer base, int size) {
    int capacity = base == null ? 0 : base.capacity();
    if (size < 0) {
      throw Errors.of(ErrorClass.SIZE, "was given a size of " + size + "; it must be 0 or more.");
    }
    if (size > capacity) {
      Extensions.tolerate(
          "was given a size of %s for a buffer of %s elements. Pass the size of this rank's own buffer.",
          size, capacity);
    }
    return Buffers.DIRECT.view(base, bytes(base, Math.min(size, capacity)), MPI.BYTE);
  }

  private static Buf allocated(@Nullable Buffer base, int size, int flavor) {
    if (flavor != FLAVOR_PRIVATE && flavor != FLAVOR_SHARED) {
      throw Errors.of(
          ErrorClass.ARG,
          "was given flavor " + flavor + "; it takes FLAVOR_PRIVATE or FLAVOR_SHARED.");
    }
    if (size <= (base == null ? 0 : base.capacity())) {
      return memory(base, size);
    }
    long bytes = bytes(base, size);
    if (bytes > Integer.MAX_VALUE) {
      throw Errors.of(ErrorClass.SIZE, "cannot allocate " + bytes + " bytes; the limit is 2 GiB.");
    }
    return Buf.of(Mpi.allocate((int) bytes));
  }

  public void attach(Buffer base, int size) throws MPIException {
    errors.run(
        () -> {
          if (attached.containsKey(base)) {
            throw Errors.of(ErrorClass.BASE, "was given a buffer that is attached already.");
          }
          attached.put(base, api().attach(memory(base, size)));
        });
  }

  public void detach(Buffer base) throws MPIException {
    errors.run(
        () -> {
          Window window = api();
          Long address = attached.remove(base);
          if (address == null) {
            throw Errors.of(ErrorClass.BASE, "was given a buffer that is not attached.");
          }
          window.detach(address);
        });
  }

  public Group getGroup() throws MPIException {
    return errors.call(() -> new Group(api().group()));
  }

  public void put(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    try {
      if (orgType != targetType
          || orgCount != targetCount
          || !tryCopy(true, origin, orgCount, orgType, targetRank, targetDisp)) {
        api()
            .put(
                view(origin, orgCount, orgType, targetRank),
                target(orgType, targetRank, targetDisp, targetCount, targetType));
      }
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public void get(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    try {
      if (orgType != targetType
          || orgCount != targetCount
          || !tryCopy(false, origin, orgCount, orgType, targetRank, targetDisp)) {
        api()
            .get(
                view(origin, orgCount, orgType, targetRank),
                target(orgType, targetRank, targetDisp, targetCount, targetType));
      }
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public void accumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    try {
      api()
          .accumulate(
              view(origin, orgCount, orgType, targetRank),
              target(orgType, targetRank, targetDisp, targetCount, targetType),
              op.on(orgType));
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public void getAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      Buffer resultAddr,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    try {
      api()
          .getAccumulate(
              operand(origin, orgCount, orgType, targetRank, op),
              view(resultAddr, resultCount, resultType, targetRank),
              target(resultType, targetRank, targetDisp, targetCount, targetType),
              op.on(resultType));
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public void fetchAndOp(
      @Nullable Buffer origin,
      Buffer resultAddr,
      Datatype dataType,
      int targetRank,
      int targetDisp,
      Op op)
      throws MPIException {
    try {
      if (op == MPI.SUM
          && dataType == MPI.LONG
          && FastPathCalls.tryFetchAndAdd(api(), origin, resultAddr, targetRank, targetDisp)) {
        return;
      }
      api()
          .getAccumulate(
              operand(origin, 1, dataType, targetRank, op),
              view(resultAddr, 1, dataType, targetRank),
              Target.at(targetRank, targetDisp),
              op.on(dataType));
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public void compareAndSwap(
      Buffer origin,
      Buffer compareAddr,
      Buffer resultAddr,
      Datatype targetType,
      int targetRank,
      int targetDisp)
      throws MPIException {
    try {
      api()
          .compareAndSwap(
              view(compareAddr, 1, targetType, targetRank),
              view(origin, 1, targetType, targetRank),
              view(resultAddr, 1, targetType, targetRank),
              Target.at(targetRank, targetDisp));
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public final Request rPut(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return errors.start(
        () ->
            api()
                .rput(
                    view(origin, orgCount, orgType, targetRank),
                    target(orgType, targetRank, targetDisp, targetCount, targetType)));
  }

  public final Request rGet(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType)
      throws MPIException {
    return errors.start(
        () ->
            api()
                .rget(
                    view(origin, orgCount, orgType, targetRank),
                    target(orgType, targetRank, targetDisp, targetCount, targetType)));
  }

  public Request rAccumulate(
      Buffer origin,
      int orgCount,
      Datatype orgType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return errors.start(
        () ->
            api()
                .raccumulate(
                    view(origin, orgCount, orgType, targetRank),
                    target(orgType, targetRank, targetDisp, targetCount, targetType),
                    op.on(orgType)));
  }

  public Request rGetAccumulate(
      @Nullable Buffer origin,
      int orgCount,
      Datatype orgType,
      Buffer resultAddr,
      int resultCount,
      Datatype resultType,
      int targetRank,
      int targetDisp,
      int targetCount,
      Datatype targetType,
      Op op)
      throws MPIException {
    return errors.start(
        () ->
            api()
                .rgetAccumulate(
                    operand(origin, orgCount, orgType, targetRank, op),
                    view(resultAddr, resultCount, resultType, targetRank),
                    target(resultType, targetRank, targetDisp, targetCount, targetType),
                    op.on(resultType)));
  }

  private boolean tryCopy(
      boolean put, Buffer origin, int count, Datatype type, int rank, int displacement) {
    return FastPathCalls.tryCopy(
        api(), put, origin, count, Datatype.ifCommitted(type), rank, displacement);
  }

  private static Buf view(@Nullable Buffer buffer, int count, Datatype type, int rank) {
    return Buffers.DIRECT.message(buffer, count, type, rank);
  }

  /** The origin buffer of a fetching accumulate, which is not checked for NO_OP. */
  private static Buf operand(@Nullable Buffer origin, int count, Datatype type, int rank, Op op) {
    return op == MPI.NO_OP ? Buf.EMPTY : view(origin, count, type, rank);
  }

  private static Target target(Datatype own, int rank, int disp, int count, Datatype type) {
    if (Datatype.committed(type).base != Datatype.committed(own).base) {
      throw differentBases();
    }
    return Target.at(rank, disp, type.api, count);
  }

  private static IllegalArgumentException differentBases() {
    return new IllegalArgumentException(
        JobFailure.describe(
            "was given datatypes for the origin and the target that are built from different primitives. Both must have the same base type."));
  }

  public void fence(int assertion) throws MPIException {
    try {
      if ((assertion & MPI.MODE_NOSUCCEED) == 0) {
        asserting(assertion).fence();
      } else {
        asserting(assertion).lastFence();
      }
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public void start(Group group, int assertion) throws MPIException {
    errors.run(() -> asserting(assertion).start(group.api()));
  }

  public void complete() throws MPIException {
    errors.run(() -> api().complete());
  }

  public void post(Group group, int assertion) throws MPIException {
    errors.run(() -> asserting(assertion).post(group.api()));
  }

  public void waitFor() throws MPIException {
    errors.run(() -> api().await());
  }

  public boolean test() throws MPIException {
    return errors.call(() -> api().test());
  }

  public void lock(int lockType, int rank, int assertion) throws MPIException {
    try {
      if (lockType == MPI.LOCK_EXCLUSIVE) {
        asserting(assertion).lock(rank);
      } else if (lockType == MPI.LOCK_SHARED) {
        asserting(assertion).lockShared(rank);
      } else {
        throw Errors.of(
            ErrorClass.LOCKTYPE,
            "was given lock type " + lockType + "; it takes LOCK_EXCLUSIVE or LOCK_SHARED.");
      }
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public void unlock(int rank) throws MPIException {
    try {
      api().unlock(rank);
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public void lockAll(int assertion) throws MPIException {
    errors.run(() -> asserting(assertion).lockAll());
  }

  public void unlockAll() throws MPIException {
    errors.run(() -> api().unlockAll());
  }

  public void flush(int targetRank) throws MPIException {
    try {
      api().flush(targetRank);
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public void flushAll() throws MPIException {
    try {
      api().flushAll();
    } catch (MpiException error) {
      throw errors.raise(error);
    }
  }

  public void flushLocal(int targetRank) throws MPIException {
    flush(targetRank);
  }

  public void flushLocalAll() throws MPIException {
    flushAll();
  }

  public void sync() throws MPIException {
    errors.run(() -> api().sync());
  }

  public void setErrhandler(Errhandler errhandler) throws MPIException {
    errors.run(this::api);
    errors.setErrhandler(errhandler);
  }

  public Errhandler getErrhandler() throws MPIException {
    errors.run(this::api);
    return errors.errhandler();
  }

  public void callErrhandler(int errorCode) throws MPIException {
    getErrhandler().call(errorCode);
  }

  public static int createKeyval() throws MPIException {
    return Errors.call(Keyvals.OF_WINDOWS::create);
  }

  public static void freeKeyval(int keyval) throws MPIException {
    Errors.run(() -> Keyvals.OF_WINDOWS.free(keyval));
  }

  /** Keeps a serialized copy of the value. */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    errors.run(() -> attributes().set(keyval, value));
  }

  public @Nullable Object getAttr(int keyval) throws MPIException {
    Attributes own = errors.call(this::attributes);
    return errors
        .call(() -> Optional.ofNullable(predefined.get(keyval)).or(() -> own.get(keyval)))
        .orElse(null);
  }

  public void deleteAttr(int keyval) throws MPIException {
    errors.run(() -> attributes().delete(keyval));
  }

  public Info getInfo() throws MPIException {
    return errors.call(() -> new Info(api().info().asMap()));
  }

  public void setInfo(Info info) throws MPIException {
    errors.run(() -> api().setInfo(Info.addedTo(api().info(), info)));
  }

  public String getName() throws MPIException {
    return errors.call(() -> api().name());
  }

  public void setName(String name) throws MPIException {
    errors.run(() -> api().setName(MPI.truncateName(name)));
  }

  @Override
  public void free() throws MPIException {
    if (errors.call(() -> Extensions.releaseLocks(api()))) {
      Extensions.tolerate("comes while this rank holds a lock on the window. Unlock it first.");
    }
    Extensions.requireCompleteAccesses(errors.call(this::api));
    errors.run(() -> api().close());
    api = null;
    errors = MPI.COMM_WORLD;
    attached.clear();
  }

  private Attributes attributes() {
    api();
    return attributes;
  }

  private Window asserting(int assertion) {
    if ((assertion & ~ASSERTIONS) != 0) {
      throw Errors.of(
          ErrorClass.ASSERT,
          "was given assertion " + assertion + "; it takes 0, or a sum of MPI.MODE_NO... bits.");
    }
    return api();
  }

  private Window api() {
    Window window = api;
    if (window == null) {
      throw Errors.nullHandle(ErrorClass.WIN, "a window");
    }
    return window;
  }
}
