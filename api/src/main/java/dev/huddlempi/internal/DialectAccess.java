package dev.huddlempi.internal;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Command;
import dev.huddlempi.Communicator;
import dev.huddlempi.Datatype;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Intercomm;
import dev.huddlempi.MpiException;
import dev.huddlempi.MpiFile;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import dev.huddlempi.Status;
import dev.huddlempi.Window;
import java.nio.Buffer;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the dialects need and other programs do not. */
public interface DialectAccess {
  DialectAccess INSTANCE = Bridges.load("dev.huddlempi.DialectBridge", DialectAccess.class);

  /**
   * In a JVM that is no rank, runs the program as a job and exits.
   *
   * @param passed the arguments that the program gave to Init
   * @param asMpj whether each rank gets MPJ Express's three arguments first
   */
  void launchUnlessRank(String @Nullable [] passed, boolean asMpj);

  /** Whether this rank runs tests, each of which begins with an Init. */
  boolean isUnderTest();

  /**
   * Lays items of a type over a primitive array, or over an NIO buffer from index 0 to its
   * capacity, as raw memory. Only the bounds are checked; below index 0 they are those of the array
   * or buffer that a slice was cut from. Null serves for a count of 0.
   */
  Buf view(@Nullable Object buffer, long originBytes, long count, Datatype type);

  /** The size of one element of a buffer's class. */
  int elementBytes(Buffer buffer);

  /** Where direct memory starts; 0 for any other. */
  long address(Buf buf);

  /** A private copy of the data, with the same type and count. */
  Buf snapshot(Buf buf);

  /**
   * What a call sends, or a {@link #snapshot} of it if the call may receive into the same bytes.
   * That is a {@link #breach}.
   */
  Buf apart(Buf sent, Buf... rooms);

  /** Starts a send whose buffer may be reused at once. It copies only what cannot leave now. */
  Request isendCopy(Communicator comm, Buf buf, int to, int tag, boolean synchronous);

  /**
   * A whole standard send from a buffer as {@link #view} takes it, if that needs no waiting. It
   * allocates nothing, may always decline, and reports no error.
   */
  boolean trySend(
      Communicator comm,
      @Nullable Object buffer,
      long originBytes,
      int count,
      @Nullable Datatype type,
      int to,
      int tag);

  /** Like {@link #trySend}, for a put or a get with a direct buffer and one type and count. */
  boolean tryCopy(
      Window window,
      boolean put,
      @Nullable Buffer buffer,
      int count,
      @Nullable Datatype type,
      int rank,
      int displacement);

  /** Like {@link #trySend}, for adding a long and fetching the old one, with direct buffers. */
  boolean tryFetchAndAdd(
      Window window, @Nullable Buffer operand, @Nullable Buffer result, int rank, int displacement);

  /**
   * Like {@link #trySend}, for a receive; null if it declines. With {@code wait} it polls for a
   * while first, and if it then declines, a blocking receive has to follow.
   */
  @Nullable Status tryReceive(
      Communicator comm,
      @Nullable Object buffer,
      long originBytes,
      int count,
      @Nullable Datatype type,
      int from,
      int tag,
      boolean wait);

  /**
   * Whether a receive's arguments are certainly valid, so that a send may go before their check.
   */
  boolean isPlainReceive(
      Communicator comm,
      @Nullable Object buffer,
      long originBytes,
      int count,
      @Nullable Datatype type,
      int from,
      int tag);

  /** An active request, whose operation has ended with a status. */
  Request completed(Communicator comm, Status status);

  /** Like {@link #isendCopy}, for a buffered send: {@code --check} leaves it buffered. */
  Request ibsendCopy(Communicator comm, Buf buf, int to, int tag);

  Request ibsendObject(Communicator comm, @Nullable Object value, int to, int tag);

  /** A spawn whose commands only the root works out. An error in that reaches every rank. */
  Intercomm spawn(Comm comm, int root, Supplier<List<Command>> commands);

  /** From now on a buffered send of fewer bytes takes no room in the attached buffer. */
  void allowShortBufferedSends(long bytes);

  /** Attaches a buffer in place of the present one, without waiting for its messages. */
  void replaceBuffer(long bytes);

  /** Lets a plan's operation complete unseen, so that the plan can be started again. */
  void abandon(Plan plan);

  /** Ends every lock that this rank holds on a window, and returns whether there was any. */
  boolean releaseLocks(Window window);

  boolean isOnOneHost(Comm comm);

  /** From now on every tag is valid but {@link Mpi#ANY_TAG}. */
  void allowNegativeTags();

  /**
   * From now on a gather, scatter or alltoall may have more room than data for each block, if every
   * rank has. MPI forbids that, but programs do it and other MPIs let them.
   */
  void allowSpareRoom();

  /** A broadcast in which the other ranks may have room for more than the root sends. */
  void bcastAtMost(Comm comm, Buf buf, int root);

  /** The primitive type that a message was sent as, or Object; null for a mixture or no message. */
  @Nullable Class<?> sentType(Status status);

  /** Of an object message: the length of the array of references that was sent, else 1. */
  int sentObjects(Status status);

  /** The status as if the message had held this many basic elements of a type. */
  Status withElements(Status status, Datatype type, long elements);

  Status emptyStatus();

  /** An error whose message is the rank, the call and its line, followed by the problem. */
  MpiException error(ErrorClass errorClass, String problem);

  /**
   * Notes a harmless breach of the standard that a dialect accepts. It does nothing, except that
   * {@code --check} ends the job with the rank, the call and its line, followed by the problem.
   */
  void breach(String problem);

  /** Ends the job with a status, and prints the report unless another rank failed first. */
  void fail(int status, String report);

  /** Collective: translates each rank's arguments, and throws at all ranks if one's are refused. */
  <T> T agree(Comm comm, Supplier<T> arguments);

  /** The same, ahead of a collective call on a file. */
  <T> T agree(MpiFile file, String call, Supplier<T> arguments);
}
