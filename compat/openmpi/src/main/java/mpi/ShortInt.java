package mpi;

/** Reads and writes items of {@link MPI#SHORT_INT}. */
public final class ShortInt extends Struct {
  private static final int INDEX_OFFSET = Integer.BYTES;

  ShortInt(Datatype type) {
    super(type);
  }

  @Override
  protected Data newData() {
    return new Data();
  }

  public final class Data extends Struct.Data {

    public short getValue() {
      return getShort(0);
    }

    public int getIndex() {
      return getInt(INDEX_OFFSET);
    }

    public void putValue(short v) {
      putShort(0, v);
    }

    public void putIndex(int v) {
      putInt(INDEX_OFFSET, v);
    }
  }
}
