package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.runtime.bootstrap.RankRuntime;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts and ends a rank's part in a job, and holds the predefined handles. */
@SuppressWarnings({"NonFinalStaticField", "NullAway.Init"}) // As the original declares them.
public class MPI {
  public static final int IDENT = 0;
  public static final int SIMILAR = 1;
  public static final int UNEQUAL = 2;
  public static final int CONGRUENT = 3;

  /** The number of processors of the machine, not the number of ranks. */
  public static final int NUM_OF_PROCESSORS = Runtime.getRuntime().availableProcessors();

  // These three are null until Init.
  public static Intracomm COMM_WORLD;
  public static Comm COMM_SELF;
  public static Group GROUP_EMPTY;

  public static int UNDEFINED = MpjConstants.UNDEFINED;
  public static int ANY_SOURCE = MpjConstants.ANY_SOURCE;
  public static int ANY_TAG = MpjConstants.ANY_TAG;
  public static int PROC_NULL = MpjConstants.PROC_NULL;

  public static int THREAD_SINGLE = 1;
  public static int THREAD_FUNNELED = 2;
  public static int THREAD_SERIALIZED = 3;
  public static int THREAD_MULTIPLE = 4;

  public static int GRAPH = 1;
  public static int CART = 2;

  public static int TAG_UB = 0;
  public static int HOST = 1;
  public static int IO = 2;

  public static int BSEND_OVERHEAD = 0;
  public static int SEND_OVERHEAD = 0;
  public static int RECV_OVERHEAD = 0;

  public static Datatype NULL = Datatype.basic(BaseType.NULL);
  public static Datatype BYTE = Datatype.basic(BaseType.BYTE);
  public static Datatype CHAR = Datatype.basic(BaseType.CHAR);
  public static Datatype SHORT = Datatype.basic(BaseType.SHORT);
  public static Datatype BOOLEAN = Datatype.basic(BaseType.BOOLEAN);
  public static Datatype INT = Datatype.basic(BaseType.INT);
  public static Datatype LONG = Datatype.basic(BaseType.LONG);
  public static Datatype FLOAT = Datatype.basic(BaseType.FLOAT);
  public static Datatype DOUBLE = Datatype.basic(BaseType.DOUBLE);
  public static Datatype PACKED = Datatype.basic(BaseType.PACKED);
  public static Datatype OBJECT = Datatype.basic(BaseType.OBJECT);
  public static Datatype LB = Datatype.marker(TypeBounds.LOWER_MARKER);
  public static Datatype UB = Datatype.marker(TypeBounds.UPPER_MARKER);

  public static Datatype SHORT2 = Datatype.pair(BaseType.SHORT, dev.huddlempi.Datatype.SHORT2);
  public static Datatype INT2 = Datatype.pair(BaseType.INT, dev.huddlempi.Datatype.INT2);
  public static Datatype LONG2 = Datatype.pair(BaseType.LONG, dev.huddlempi.Datatype.LONG2);
  public static Datatype FLOAT2 = Datatype.pair(BaseType.FLOAT, dev.huddlempi.Datatype.FLOAT2);
  public static Datatype DOUBLE2 = Datatype.pair(BaseType.DOUBLE, dev.huddlempi.Datatype.DOUBLE2);

  public static Op MAX = new Op(dev.huddlempi.Op.MAX);
  public static Op MIN = new Op(dev.huddlempi.Op.MIN);
  public static Op SUM = new Op(dev.huddlempi.Op.SUM);
  public static Op PROD = new Op(dev.huddlempi.Op.PROD);
  public static Op LAND = new Op(dev.huddlempi.Op.LAND);
  public static Op BAND = new Op(dev.huddlempi.Op.BAND);
  public static Op LOR = new Op(dev.huddlempi.Op.LOR);
  public static Op BOR = new Op(dev.huddlempi.Op.BOR);
  public static Op LXOR = new Op(dev.huddlempi.Op.LXOR);
  public static Op BXOR = new Op(dev.huddlempi.Op.BXOR);
  public static Op MAXLOC = new Op(dev.huddlempi.Op.MAXLOC);
  public static Op MINLOC = new Op(dev.huddlempi.Op.MINLOC);

  public static Status EMPTY_STATUS = new Status();
  public static Request REQUEST_NULL = new Request();
  public static Group GROUP_NULL = new Group(null);
  public static Comm COMM_NULL = new Comm(null, GROUP_NULL);

  public static Errhandler ERRORS_ARE_FATAL = new Errhandler();
  public static @Nullable Errhandler ERRORS_RETURN;

  /**
   * MPJ Express's device names. Its launcher passes three arguments before the program's own: the
   * rank, the number of ranks or a file name, and one of these.
   */
  private static final List<String> DEVICES =
      List.of("smpdev", "niodev", "hybdev", "mxdev", "native");

  private static final int LAUNCHER_ARGUMENTS = 3;

  /** Whether the program has called Finalize since its last Init. */
  static boolean finalized;

  /**
   * Joins the job, and returns the program's own arguments. It may be called again. If a {@link
   * #Finalize} came in between, all ranks have to call it, and messages and receives from before
   * are forgotten.
   */
  public static String[] Init(String @Nullable [] argv) throws MPIException {
    join(argv);
    if (argv == null) {
      return new String[0];
    }
    boolean prefixed =
        argv.length >= LAUNCHER_ARGUMENTS
            && DEVICES.contains(String.valueOf(argv[LAUNCHER_ARGUMENTS - 1]));
    return Arrays.copyOfRange(argv, prefixed ? LAUNCHER_ARGUMENTS : 0, argv.length);
  }

  private static synchronized void join(String @Nullable [] argv) {
    if (Initialized() && COMM_WORLD != null) {
      return;
    }
    try {
      RankRuntime.launchUnlessRank(argv, true);
      dev.huddlempi.Comm world = Mpi.isRunning() ? Mpi.world() : Mpi.init();
      finalized = false;
      RankRuntime.running().process.lowestTag = Mpi.ANY_TAG + 1;
      RankRuntime.running().process.allowsSpareRoom = true;
      if (COMM_WORLD == null) {
        COMM_WORLD = new Intracomm(world);
        COMM_SELF = new Intracomm(Mpi.self());
        GROUP_EMPTY = new Group(dev.huddlempi.Group.EMPTY);
      } else {
        COMM_WORLD.startAfresh(world);
        COMM_SELF.startAfresh(Mpi.self());
      }
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  /** MPJ Express allows communication after Finalize, so such a call initializes MPI again. */
  static synchronized void rejoinIfFinalized() {
    if (finalized && !Mpi.isRunning()) {
      Extensions.tolerate("comes after MPI was finalized. Call Finalize last.");
      Mpi.init();
    }
  }

  /** The same as {@link #Init}, which always provides THREAD_MULTIPLE. */
  public static String[] initThread(int required, int provided, String @Nullable [] argv) {
    return Init(argv);
  }

  public static int queryThread() {
    return THREAD_MULTIPLE;
  }

  public static boolean isMainThread() {
    return Mpi.isRunning() && Mpi.isMainThread();
  }

  public static void Finalize() throws MPIException {
    if (finalized) {
      throw MpjErrors.of(ErrorClass.OTHER, "comes after MPI was finalized.");
    }
    try {
      AttachedBuffer.awaitSends();
      Mpi.finish();
      finalized = true;
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public static boolean Initialized() throws MPIException {
    return !finalized && Mpi.isRunning();
  }

  /** Allows buffered sends, of any size: Huddle provides the memory. */
  public static void Buffer_attach(ByteBuffer userBuffer) throws MPIException {
    MpjErrors.nonNull(userBuffer, "the buffer");
    AttachedBuffer.attach();
  }

  public static void Buffer_detach() throws MPIException {
    AttachedBuffer.detach();
  }

  public static String Get_processor_name() throws MPIException {
    return Mpi.processorName();
  }

  public static void Errorhandler_set(@Nullable Errhandler errhandler) throws MPIException {}

  /** Always {@link #ERRORS_RETURN}. */
  public static @Nullable Errhandler Errorhandler_get() throws MPIException {
    return ERRORS_RETURN;
  }

  public static double Wtime() throws MPIException {
    return Mpi.wtime();
  }

  public static double Wtick() throws MPIException {
    return Mpi.wtick();
  }
}
