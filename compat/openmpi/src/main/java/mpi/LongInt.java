package mpi;

/** Reads and writes items of {@link MPI#LONG_INT}. */
public final class LongInt extends Struct {
  private static final int INDEX_OFFSET = Long.BYTES;

  LongInt(Datatype type) {
    super(type);
  }

  @Override
  protected Data newData() {
    return new Data();
  }

  public final class Data extends Struct.Data {

    public long getValue() {
      return getLong(0);
    }

    public int getIndex() {
      return getInt(INDEX_OFFSET);
    }

    public void putValue(long v) {
      putLong(0, v);
    }

    public void putIndex(int v) {
      putInt(INDEX_OFFSET, v);
    }
  }
}
