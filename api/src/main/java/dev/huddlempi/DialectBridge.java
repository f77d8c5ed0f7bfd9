package dev.huddlempi;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.message.UnknownSizeBroadcast;
import dev.huddlempi.internal.DialectAccess;
import dev.huddlempi.launcher.jvm.Convention;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.Tracing;
import dev.huddlempi.transport.spi.SharedHeap;
import dev.huddlempi.transport.unsafe.Addresses;
import dev.huddlempi.transport.unsafe.NioBuffers;
import dev.huddlempi.transport.unsafe.RawCopy;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives the dialects what the public API keeps from other programs. */
final class DialectBridge implements DialectAccess {

  @Override
  public void launchUnlessRank(String @Nullable [] passed, boolean asMpj) {
    Session.launchUnlessRank(passed, asMpj ? Convention.MPJ : Convention.STANDARD);
  }

  @Override
  public boolean isUnderTest() {
    return Session.isUnderTest();
  }

  @Override
  public Buf view(@Nullable Object buffer, long originBytes, long count, Datatype type) {
    long bytes = type.denseBytes(count);
    long address = Addresses.ofRange(buffer, originBytes, bytes);
    return address != Addresses.NONE
        ? new Buf(Regions.ofRange(buffer, address, bytes), type, count, 0)
        : unusualView(buffer, originBytes, count, type);
  }

  private Buf unusualView(@Nullable Object buffer, long originBytes, long count, Datatype type) {
    Region memory = memoryOf(buffer, count);
    return (originBytes < 0 || !type.isDense()) && buffer instanceof Buffer nio
        ? viewInParent(nio, memory, originBytes, count, type)
        : Buf.view(memory, type, count, originBytes, traitsOf(buffer));
  }

  /** Negative strides and displacements reach back from a slice into what it was cut from. */
  private static Buf viewInParent(
      Buffer slice, Region memory, long originBytes, long count, Datatype type) {
    long before =
        originBytes < 0 || type.trueLowerBound() < 0 || type.extent() < 0
            ? bytesBefore(slice, memory)
            : 0;
    Region reach = before == 0 ? memory : memory.slice(-before, before + memory.bytes());
    return Buf.view(reach, type, count, before + originBytes, traitsOf(slice));
  }

  private static long bytesBefore(Buffer slice, Region memory) {
    // In the shared heap, the JDK's parent is a whole slab, which holds other buffers too.
    SharedHeap.Place place = Session.running().heap().locate(memory);
    return place == null ? NioBuffers.bytesBefore(slice) : place.offset() - place.bufferOffset();
  }

  private static int traitsOf(@Nullable Object buffer) {
    return buffer instanceof Buffer nio && nio.isReadOnly() ? Buf.READ_ONLY : 0;
  }

  private Region memoryOf(@Nullable Object buffer, long count) {
    if (buffer instanceof Buffer nio) {
      return Buf.memoryOf(nio);
    }
    if (buffer != null) {
      Class<?> element = buffer.getClass().getComponentType();
      if (element == null || !element.isPrimitive()) {
        throw Buf.unsupported(buffer.getClass());
      }
      return Regions.ofArray(buffer);
    }
    if (count > 0) {
      throw new MpiException(
          ErrorClass.BUFFER, "was given null for a buffer of " + count + " items.");
    }
    return Regions.EMPTY;
  }

  @Override
  public long address(Buf buf) {
    return buf.region().nativeAddress();
  }

  @Override
  public int elementBytes(Buffer buffer) {
    return Addresses.elementBytes(buffer);
  }

  @Override
  public Buf snapshot(Buf buf) {
    return new Buf(buf.region().snapshot(), buf.type(), buf.count(), 0);
  }

  @Override
  public Buf apart(Buf sent, Buf... rooms) {
    Region data = sent.region();
    boolean mayOverlap = false;
    for (Buf room : rooms) {
      // For data with gaps, a copy costs less than a comparison of the pieces.
      boolean simple = data.isContiguous() && room.region().isContiguous();
      boolean overlaps =
          (simple || Checking.ON) && data.footprint().overlaps(room.region().footprint());
      if (overlaps) {
        breach(
            "sends from memory that it also receives into. Use two buffers, or the form of the call that takes one.");
      }
      mayOverlap |= overlaps || !simple;
    }
    return mayOverlap ? snapshot(sent) : sent;
  }

  @Override
  public boolean trySend(
      Communicator comm,
      @Nullable Object buffer,
      long originBytes,
      int count,
      @Nullable Datatype type,
      int to,
      int tag) {
    Messenger messenger = comm.messenger();
    if (Tracing.ON || type == null || !messenger.isPlain(to == Mpi.PROC_NULL ? 0 : to, tag)) {
      return false;
    }
    if (to == Mpi.PROC_NULL) {
      return true;
    }
    long bytes = type.denseBytes(count);
    long address = Addresses.ofRange(buffer, originBytes, bytes);
    boolean sent =
        address != Addresses.NONE
            && messenger
                .channel()
                .trySend(Addresses.baseOf(buffer), address, bytes, to, tag, type.stamp());
    Reference.reachabilityFence(buffer);
    return sent;
  }

  @Override
  public boolean tryCopy(
      Window window,
      boolean put,
      @Nullable Buffer buffer,
      int count,
      @Nullable Datatype type,
      int rank,
      int displacement) {
    long bytes = type == null ? -1 : type.denseBytes(count);
    long address = Addresses.ofDirect(buffer, bytes);
    DirectRoute route =
        address == Addresses.NONE ? null : window.plainRoute(rank, displacement, bytes);
    if (route == null) {
      return false;
    }
    route.copy(put, (long) displacement * window.exposure.units[rank], address, bytes);
    Reference.reachabilityFence(buffer);
    return true;
  }

  @Override
  public boolean tryFetchAndAdd(
      Window window,
      @Nullable Buffer operand,
      @Nullable Buffer result,
      int rank,
      int displacement) {
    long from = Addresses.ofDirect(operand, Long.BYTES);
    long to = Addresses.ofDirect(result, Long.BYTES);
    DirectRoute route = window.plainRoute(rank, displacement, Long.BYTES);
    if (route == null || from == Addresses.NONE || to == Addresses.NONE) {
      return false;
    }
    long offset = (long) displacement * window.exposure.units[rank];
    RawCopy.putLong(null, to, route.fetchAndAdd(offset, RawCopy.getLong(null, from)));
    Reference.reachabilityFence(operand);
    Reference.reachabilityFence(result);
    return true;
  }

  @Override
  public @Nullable Status tryReceive(
      Communicator comm,
      @Nullable Object buffer,
      long originBytes,
      int count,
      @Nullable Datatype type,
      int from,
      int tag,
      boolean wait) {
    Messenger messenger = comm.messenger();
    if (type == null || !messenger.isPlainSource(from == Mpi.PROC_NULL ? 0 : from, tag)) {
      return null;
    }
    if (from == Mpi.PROC_NULL) {
      return Status.FROM_NOBODY;
    }
    long bytes = type.denseBytes(count);
    long address = Addresses.ofRange(buffer, originBytes, bytes);
    Status status =
        address == Addresses.NONE
            ? null
            : messenger
                .channel()
                .tryReceive(
                    Addresses.baseOf(buffer),
                    address,
                    bytes,
                    Messenger.pattern(from),
                    tag,
                    wait,
                    Status.OF_MESSAGE);
    Reference.reachabilityFence(buffer);
    return status;
  }

  @Override
  public boolean isPlainReceive(
      Communicator comm,
      @Nullable Object buffer,
      long originBytes,
      int count,
      @Nullable Datatype type,
      int from,
      int tag) {
    return type != null
        && comm.messenger().isPlainSource(from == Mpi.PROC_NULL ? 0 : from, tag)
        && (from == Mpi.PROC_NULL
            || Addresses.ofRange(buffer, originBytes, type.denseBytes(count)) != Addresses.NONE);
  }

  @Override
  public Request completed(Communicator comm, Status status) {
    return Request.completed(comm, status);
  }

  @Override
  public Request isendCopy(Communicator comm, Buf buf, int to, int tag, boolean synchronous) {
    return comm.messenger()
        .start(
            buf,
            buf.stamp(),
            to,
            tag,
            synchronous ? SendMode.SYNCHRONOUS : SendMode.STANDARD,
            true);
  }

  @Override
  public Request ibsendCopy(Communicator comm, Buf buf, int to, int tag) {
    return comm.messenger().start(buf, buf.stamp(), to, tag, SendMode.EAGER, true);
  }

  @Override
  public Request ibsendObject(Communicator comm, @Nullable Object value, int to, int tag) {
    return comm.objects().start(value, to, tag, SendMode.EAGER);
  }

  @Override
  public void allowSpareRoom() {
    Session.running().allowSpareRoom();
  }

  @Override
  public void bcastAtMost(Comm comm, Buf buf, int root) {
    if (Checking.ON || root < 0 || root >= comm.size()) {
      comm.bcast(buf, root);
      return;
    }
    UnknownSizeBroadcast broadcast = new UnknownSizeBroadcast(comm.writable(buf), root);
    comm.launch(AlgorithmSelector.bcastAtMost(broadcast));
    Region rest = broadcast.remaining();
    if (rest != null) {
      comm.launch(AlgorithmSelector.bcast(comm.team(), rest, root));
    }
  }

  @Override
  public void allowShortBufferedSends(long bytes) {
    Session.running().bufferedSends().exemptBelow(bytes);
  }

  @Override
  public void replaceBuffer(long bytes) {
    Session.running().bufferedSends().replace(bytes);
  }

  @Override
  public void abandon(Plan plan) {
    plan.abandon();
  }

  @Override
  public boolean releaseLocks(Window window) {
    return window.epochs.releaseLocks();
  }

  @Override
  public boolean isOnOneHost(Comm comm) {
    return IntStream.range(0, comm.size()).allMatch(rank -> comm.hostOf(rank) == comm.hostOf(0));
  }

  @Override
  public void allowNegativeTags() {
    Session.running().allowNegativeTags();
  }

  @Override
  public @Nullable Class<?> sentType(Status status) {
    Primitive primitive = Stamp.primitive(status.stamp());
    return Stamp.isObjects(status.stamp())
        ? Object.class
        : primitive == null ? null : primitive.type;
  }

  @Override
  public int sentObjects(Status status) {
    return Stamp.objects(status.stamp());
  }

  @Override
  public Status withElements(Status status, Datatype type, long elements) {
    return Status.OF_MESSAGE.of(
        status.source(), status.tag(), type.composition().bytesOf(elements), status.stamp());
  }

  @Override
  public Status emptyStatus() {
    return Status.EMPTY;
  }

  @Override
  public MpiException error(ErrorClass errorClass, String problem) {
    return new MpiException(errorClass, problem);
  }

  @Override
  public void breach(String problem) {
    if (Checking.ON) {
      Checking.failHere(problem);
    }
  }

  @Override
  public void fail(int status, String report) {
    Session.fail(status, report);
  }

  @Override
  public Intercomm spawn(Comm comm, int root, Supplier<List<Command>> commands) {
    return Rendezvous.spawn(comm, root, commands);
  }

  @Override
  public <T> T agree(Comm comm, Supplier<T> arguments) {
    return new Accord(comm).get(arguments);
  }

  @Override
  public <T> T agree(MpiFile file, String call, Supplier<T> arguments) {
    return file.agree(call, arguments);
  }
}
