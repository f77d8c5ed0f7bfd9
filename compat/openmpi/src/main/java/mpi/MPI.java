package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.ThreadLevel;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.runtime.bootstrap.RankRuntime;
import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.runtime.error.JobFailure;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** Starts and ends MPI, holds its constants, and allocates and slices buffers. */
public final class MPI {
  public static final Errhandler ERRORS_ARE_FATAL = new Errhandler(true);

  /** Like {@link #ERRORS_ARE_FATAL}, because a job always ends when one of its ranks fails. */
  public static final Errhandler ERRORS_ABORT = new Errhandler(true);

  public static final Errhandler ERRORS_RETURN = new Errhandler(false);

  public static final Intracomm COMM_WORLD =
      new Intracomm(ERRORS_ARE_FATAL, new Attributes(Keyvals.OF_COMMUNICATORS, true));
  public static final Intracomm COMM_SELF = new Intracomm(ERRORS_ARE_FATAL);
  public static final Request REQUEST_NULL = new Request(COMM_WORLD, (dev.huddlempi.Request) null);
  public static final Group GROUP_EMPTY = new Group(dev.huddlempi.Group.EMPTY);
  public static final Info INFO_ENV = new Info(null);
  public static final Info INFO_NULL = new Info(null);

  public static final Op MAX = new Op(dev.huddlempi.Op.MAX);
  public static final Op MIN = new Op(dev.huddlempi.Op.MIN);
  public static final Op SUM = new Op(dev.huddlempi.Op.SUM);
  public static final Op PROD = new Op(dev.huddlempi.Op.PROD);
  public static final Op LAND = new Op(dev.huddlempi.Op.LAND);
  public static final Op BAND = new Op(dev.huddlempi.Op.BAND);
  public static final Op LOR = new Op(dev.huddlempi.Op.LOR);
  public static final Op BOR = new Op(dev.huddlempi.Op.BOR);
  public static final Op LXOR = new Op(dev.huddlempi.Op.LXOR);
  public static final Op BXOR = new Op(dev.huddlempi.Op.BXOR);
  public static final Op MINLOC = new Op(dev.huddlempi.Op.MINLOC);
  public static final Op MAXLOC = new Op(dev.huddlempi.Op.MAXLOC);
  public static final Op REPLACE = new Op(dev.huddlempi.Op.REPLACE);
  public static final Op NO_OP = new Op(dev.huddlempi.Op.NO_OP);

  public static final Datatype DATATYPE_NULL = Datatype.nullHandle();
  public static final Datatype BYTE =
      Datatype.predefined(
          "MPI_UINT8_T", dev.huddlempi.Datatype.UNSIGNED_BYTE.named("byte"), Primitive.BYTE);
  public static final Datatype BOOLEAN =
      Datatype.predefined(
          "MPI_UINT8_T", dev.huddlempi.Datatype.UNSIGNED_BYTE.named("boolean"), Primitive.BOOLEAN);
  public static final Datatype CHAR =
      Datatype.predefined("MPI_UINT16_T", dev.huddlempi.Datatype.CHAR, Primitive.CHAR);
  public static final Datatype SHORT =
      Datatype.predefined("MPI_INT16_T", dev.huddlempi.Datatype.SHORT, Primitive.SHORT);
  public static final Datatype INT =
      Datatype.predefined("MPI_INT32_T", dev.huddlempi.Datatype.INT, Primitive.INT);
  public static final Datatype LONG =
      Datatype.predefined("MPI_INT64_T", dev.huddlempi.Datatype.LONG, Primitive.LONG);
  public static final Datatype FLOAT =
      Datatype.predefined("MPI_FLOAT", dev.huddlempi.Datatype.FLOAT, Primitive.FLOAT);
  public static final Datatype DOUBLE =
      Datatype.predefined("MPI_DOUBLE", dev.huddlempi.Datatype.DOUBLE, Primitive.DOUBLE);
  public static final Datatype PACKED =
      Datatype.predefined("MPI_PACKED", dev.huddlempi.Datatype.BYTE, Primitive.BYTE);
  public static final Datatype FLOAT_COMPLEX =
      Datatype.predefined(
          "MPI_C_FLOAT_COMPLEX", dev.huddlempi.Datatype.FLOAT_COMPLEX, Primitive.FLOAT);
  public static final Datatype DOUBLE_COMPLEX =
      Datatype.predefined(
          "MPI_C_DOUBLE_COMPLEX", dev.huddlempi.Datatype.DOUBLE_COMPLEX, Primitive.DOUBLE);
  public static final Datatype INT2 =
      Datatype.predefined("MPI_2INT", dev.huddlempi.Datatype.INT2, Primitive.BYTE, int[].class);
  public static final Datatype SHORT_INT =
      Datatype.predefined("MPI_SHORT_INT", dev.huddlempi.Datatype.SHORT_INT, Primitive.BYTE);
  public static final Datatype LONG_INT =
      Datatype.predefined("MPI_LONG_INT", dev.huddlempi.Datatype.LONG_INT, Primitive.BYTE);
  public static final Datatype FLOAT_INT =
      Datatype.predefined("MPI_FLOAT_INT", dev.huddlempi.Datatype.FLOAT_INT, Primitive.BYTE);
  public static final Datatype DOUBLE_INT =
      Datatype.predefined("MPI_DOUBLE_INT", dev.huddlempi.Datatype.DOUBLE_INT, Primitive.BYTE);

  public static final Int2 int2 = new Int2(INT2);
  public static final ShortInt shortInt = new ShortInt(SHORT_INT);
  public static final LongInt longInt = new LongInt(LONG_INT);
  public static final FloatInt floatInt = new FloatInt(FLOAT_INT);
  public static final DoubleInt doubleInt = new DoubleInt(DOUBLE_INT);

  public static final int ANY_SOURCE = nonConstant(Mpi.ANY_SOURCE);
  public static final int ANY_TAG = nonConstant(-1);
  public static final int PROC_NULL = nonConstant(Mpi.PROC_NULL);
  public static final int ROOT = nonConstant(Mpi.ROOT);
  public static final int UNDEFINED = nonConstant(-32766);
  public static final int KEYVAL_INVALID = nonConstant(-1);

  public static final int THREAD_SINGLE = nonConstant(0);
  public static final int THREAD_FUNNELED = nonConstant(1);
  public static final int THREAD_SERIALIZED = nonConstant(2);
  public static final int THREAD_MULTIPLE = nonConstant(3);

  public static final int IDENT = nonConstant(0);
  public static final int CONGRUENT = nonConstant(1);
  public static final int SIMILAR = nonConstant(2);
  public static final int UNEQUAL = nonConstant(3);

  public static final int CART = nonConstant(1);
  public static final int GRAPH = nonConstant(2);
  public static final int DIST_GRAPH = nonConstant(3);

  public static final int TAG_UB = nonConstant(0);
  public static final int HOST = nonConstant(1);
  public static final int IO = nonConstant(2);
  public static final int WTIME_IS_GLOBAL = nonConstant(3);
  public static final int APPNUM = nonConstant(4);
  public static final int LASTUSEDCODE = nonConstant(5);
  public static final int UNIVERSE_SIZE = nonConstant(6);
  public static final int WIN_BASE = nonConstant(7);
  public static final int WIN_SIZE = nonConstant(8);
  public static final int WIN_DISP_UNIT = nonConstant(9);

  public static final int VERSION = nonConstant(3);
  public static final int SUBVERSION = nonConstant(1);
  public static final int BSEND_OVERHEAD = nonConstant(128);
  public static final int MAX_OBJECT_NAME = nonConstant(64);
  public static final int MAX_PORT_NAME = nonConstant(1024);
  public static final int MAX_DATAREP_STRING = nonConstant(128);
  public static final int MAX_INFO_KEY = nonConstant(36);
  public static final int MAX_INFO_VAL = nonConstant(256);

  public static final int ORDER_C = nonConstant(0);
  public static final int ORDER_FORTRAN = nonConstant(1);
  public static final int DISTRIBUTE_BLOCK = nonConstant(0);
  public static final int DISTRIBUTE_CYCLIC = nonConstant(1);
  public static final int DISTRIBUTE_NONE = nonConstant(2);
  public static final int DISTRIBUTE_DFLT_DARG = nonConstant(-1);

  public static final int MODE_CREATE = nonConstant(1);
  public static final int MODE_RDONLY = nonConstant(2);
  public static final int MODE_WRONLY = nonConstant(4);
  public static final int MODE_RDWR = nonConstant(8);
  public static final int MODE_DELETE_ON_CLOSE = nonConstant(16);
  public static final int MODE_UNIQUE_OPEN = nonConstant(32);
  public static final int MODE_EXCL = nonConstant(64);
  public static final int MODE_APPEND = nonConstant(128);
  public static final int MODE_SEQUENTIAL = nonConstant(256);

  public static final int DISPLACEMENT_CURRENT = nonConstant(-54278278);
  public static final int SEEK_SET = nonConstant(600);
  public static final int SEEK_CUR = nonConstant(602);
  public static final int SEEK_END = nonConstant(604);

  public static final int MODE_NOCHECK = nonConstant(1);
  public static final int MODE_NOPRECEDE = nonConstant(2);
  public static final int MODE_NOPUT = nonConstant(4);
  public static final int MODE_NOSTORE = nonConstant(8);
  public static final int MODE_NOSUCCEED = nonConstant(16);

  public static final int LOCK_EXCLUSIVE = nonConstant(1);
  public static final int LOCK_SHARED = nonConstant(2);

  public static final int SUCCESS = nonConstant(0);
  public static final int ERR_BUFFER = ErrorClass.BUFFER.code();
  public static final int ERR_COUNT = ErrorClass.COUNT.code();
  public static final int ERR_TYPE = ErrorClass.TYPE.code();
  public static final int ERR_TAG = ErrorClass.TAG.code();
  public static final int ERR_COMM = ErrorClass.COMM.code();
  public static final int ERR_RANK = ErrorClass.RANK.code();
  public static final int ERR_REQUEST = ErrorClass.REQUEST.code();
  public static final int ERR_ROOT = ErrorClass.ROOT.code();
  public static final int ERR_GROUP = ErrorClass.GROUP.code();
  public static final int ERR_OP = ErrorClass.OP.code();
  public static final int ERR_TOPOLOGY = ErrorClass.TOPOLOGY.code();
  public static final int ERR_DIMS = ErrorClass.DIMS.code();
  public static final int ERR_ARG = ErrorClass.ARG.code();
  public static final int ERR_UNKNOWN = ErrorClass.UNKNOWN.code();
  public static final int ERR_TRUNCATE = ErrorClass.TRUNCATE.code();
  public static final int ERR_OTHER = ErrorClass.OTHER.code();
  public static final int ERR_INTERN = ErrorClass.INTERN.code();
  public static final int ERR_IN_STATUS = ErrorClass.IN_STATUS.code();
  public static final int ERR_PENDING = ErrorClass.PENDING.code();
  public static final int ERR_ACCESS = ErrorClass.ACCESS.code();
  public static final int ERR_AMODE = ErrorClass.AMODE.code();
  public static final int ERR_ASSERT = ErrorClass.ASSERT.code();
  public static final int ERR_BAD_FILE = ErrorClass.BAD_FILE.code();
  public static final int ERR_BASE = ErrorClass.BASE.code();
  public static final int ERR_CONVERSION = ErrorClass.CONVERSION.code();
  public static final int ERR_DISP = ErrorClass.DISP.code();
  public static final int ERR_DUP_DATAREP = ErrorClass.DUP_DATAREP.code();
  public static final int ERR_FILE_EXISTS = ErrorClass.FILE_EXISTS.code();
  public static final int ERR_FILE_IN_USE = ErrorClass.FILE_IN_USE.code();
  public static final int ERR_FILE = ErrorClass.FILE.code();
  public static final int ERR_INFO_KEY = ErrorClass.INFO_KEY.code();
  public static final int ERR_INFO_NOKEY = ErrorClass.INFO_NOKEY.code();
  public static final int ERR_INFO_VALUE = ErrorClass.INFO_VALUE.code();
  public static final int ERR_INFO = ErrorClass.INFO.code();
  public static final int ERR_IO = ErrorClass.IO.code();
  public static final int ERR_KEYVAL = ErrorClass.KEYVAL.code();
  public static final int ERR_LOCKTYPE = ErrorClass.LOCKTYPE.code();
  public static final int ERR_NAME = ErrorClass.NAME.code();
  public static final int ERR_NO_MEM = ErrorClass.NO_MEM.code();
  public static final int ERR_NOT_SAME = ErrorClass.NOT_SAME.code();
  public static final int ERR_NO_SPACE = ErrorClass.NO_SPACE.code();
  public static final int ERR_NO_SUCH_FILE = ErrorClass.NO_SUCH_FILE.code();
  public static final int ERR_PORT = ErrorClass.PORT.code();
  public static final int ERR_QUOTA = ErrorClass.QUOTA.code();
  public static final int ERR_READ_ONLY = ErrorClass.READ_ONLY.code();
  public static final int ERR_RMA_CONFLICT = ErrorClass.RMA_CONFLICT.code();
  public static final int ERR_RMA_SYNC = ErrorClass.RMA_SYNC.code();
  public static final int ERR_SERVICE = ErrorClass.SERVICE.code();
  public static final int ERR_SIZE = ErrorClass.SIZE.code();
  public static final int ERR_SPAWN = ErrorClass.SPAWN.code();
  public static final int ERR_UNSUPPORTED_DATAREP = ErrorClass.UNSUPPORTED_DATAREP.code();
  public static final int ERR_UNSUPPORTED_OPERATION = ErrorClass.UNSUPPORTED_OPERATION.code();
  public static final int ERR_WIN = ErrorClass.WIN.code();
  public static final int ERR_PROC_ABORTED = nonConstant(74);
  public static final int ERR_LASTCODE = nonConstant(92);
  public static final int ERR_SYSRESOURCE = nonConstant(0);

  private static byte @Nullable [] attached;

  /**
   * Keeps a field from being a compile-time constant, which javac would copy into programs. As in
   * Open MPI, they read it at run time.
   */
  private static int nonConstant(int value) {
    return value;
  }

  /** Cuts a handle's name to MPI's limit, which counts the zero that ends a C string. */
  static String truncateName(String name) {
    return name.substring(0, Math.min(name.length(), MAX_OBJECT_NAME - 1));
  }

  static int intOrUndefined(long value) {
    return value == (int) value ? (int) value : UNDEFINED;
  }

  public static String[] Init(String[] args) throws MPIException {
    InitThread(args, THREAD_SINGLE);
    return args;
  }

  /** Grants whichever level is asked for. */
  public static int InitThread(String[] args, int required) throws MPIException {
    int level = Math.max(THREAD_SINGLE, Math.min(required, THREAD_MULTIPLE));
    Lifecycle.start(args, ThreadLevel.values()[level]);
    attached = null;
    return level;
  }

  public static int queryThread() throws MPIException {
    Lifecycle.check();
    return Mpi.threadLevel().ordinal();
  }

  public static boolean isThreadMain() throws MPIException {
    Lifecycle.check();
    return Mpi.isMainThread();
  }

  public static void Finalize() throws MPIException {
    Lifecycle.finish();
  }

  public static double wtime() throws MPIException {
    Lifecycle.check();
    return Mpi.wtime();
  }

  public static double wtick() throws MPIException {
    Lifecycle.check();
    return Mpi.wtick();
  }

  public static Version getVersion() {
    return new Version();
  }

  public static String getLibVersion() {
    String version = MPI.class.getPackage().getImplementationVersion();
    return "Huddle" + (version == null ? "" : " " + version) + ", in the dialect of Open MPI";
  }

  public static String getProcessorName() throws MPIException {
    Lifecycle.check();
    return Mpi.processorName();
  }

  public static boolean isInitialized() throws MPIException {
    return Lifecycle.isInitialized();
  }

  public static boolean isFinalized() throws MPIException {
    return Lifecycle.isInitialized() && !Lifecycle.isRunning();
  }

  /** Lets buffered sends hold as many bytes as the array has. Its contents are left alone. */
  public static void attachBuffer(byte[] buffer) throws MPIException {
    if (attached == null) {
      Errors.run(() -> Mpi.attachBuffer(buffer.length));
    } else {
      Extensions.tolerate("finds a buffer attached already. Detach it first.");
      Errors.run(() -> RankRuntime.running().process.bufferedSends.replace(buffer.length));
    }
    attached = buffer;
  }

  /** Null if no buffer is attached. */
  public static byte @Nullable [] detachBuffer() throws MPIException {
    byte[] buffer = attached;
    if (buffer == null) {
      Lifecycle.check();
      Extensions.tolerate("finds no buffer attached.");
      return null;
    }
    Errors.run(Mpi::detachBuffer);
    attached = null;
    return buffer;
  }

  /** MPI's hook for profilers. It does nothing. */
  public static void pControl(int level, @Nullable Object obj) {}

  /**
   * Allocates a zeroed direct buffer in native byte order, as do the other new...Buffer methods. A
   * window over such a buffer has the fastest access.
   */
  public static ByteBuffer newByteBuffer(int capacity) {
    if (capacity < 0) {
      throw new IllegalArgumentException(
          JobFailure.describe("was given a capacity of " + capacity + " bytes."));
    }
    return Mpi.allocate(capacity);
  }

  public static CharBuffer newCharBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Character.BYTES)).asCharBuffer();
  }

  public static ShortBuffer newShortBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Short.BYTES)).asShortBuffer();
  }

  public static IntBuffer newIntBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Integer.BYTES)).asIntBuffer();
  }

  public static LongBuffer newLongBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Long.BYTES)).asLongBuffer();
  }

  public static FloatBuffer newFloatBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Float.BYTES)).asFloatBuffer();
  }

  public static DoubleBuffer newDoubleBuffer(int capacity) {
    return newByteBuffer(Math.multiplyExact(capacity, Double.BYTES)).asDoubleBuffer();
  }

  /**
   * Returns a view that starts at element {@code offset}. As in Open MPI, this also sets the
   * position of {@code buf} to that element, and its limit to its capacity.
   */
  public static ByteBuffer slice(ByteBuffer buf, int offset) {
    return buf.clear().position(offset).slice().order(ByteOrder.nativeOrder());
  }

  public static CharBuffer slice(CharBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  public static ShortBuffer slice(ShortBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  public static IntBuffer slice(IntBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  public static LongBuffer slice(LongBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  public static FloatBuffer slice(FloatBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  public static DoubleBuffer slice(DoubleBuffer buf, int offset) {
    return buf.clear().position(offset).slice();
  }

  public static ByteBuffer slice(byte[] buf, int offset) {
    return slice(ByteBuffer.wrap(buf), offset);
  }

  public static CharBuffer slice(char[] buf, int offset) {
    return slice(CharBuffer.wrap(buf), offset);
  }

  public static ShortBuffer slice(short[] buf, int offset) {
    return slice(ShortBuffer.wrap(buf), offset);
  }

  public static IntBuffer slice(int[] buf, int offset) {
    return slice(IntBuffer.wrap(buf), offset);
  }

  public static LongBuffer slice(long[] buf, int offset) {
    return slice(LongBuffer.wrap(buf), offset);
  }

  public static FloatBuffer slice(float[] buf, int offset) {
    return slice(FloatBuffer.wrap(buf), offset);
  }

  public static DoubleBuffer slice(double[] buf, int offset) {
    return slice(DoubleBuffer.wrap(buf), offset);
  }
}
