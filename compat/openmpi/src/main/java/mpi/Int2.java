package mpi;

/** Reads and writes items of {@link MPI#INT2}. */
public final class Int2 extends Struct {
  private static final int INDEX_OFFSET = Integer.BYTES;

  Int2(Datatype type) {
    super(type);
  }

  @Override
  protected Data newData() {
    return new Data();
  }

  public final class Data extends Struct.Data {

    public int getValue() {
      return getInt(0);
    }

    public int getIndex() {
      return getInt(INDEX_OFFSET);
    }

    public void putValue(int v) {
      putInt(0, v);
    }

    public void putIndex(int v) {
      putInt(INDEX_OFFSET, v);
    }
  }
}
