package mpi;

/** Reads and writes items of {@link MPI#DOUBLE_INT}. */
public final class DoubleInt extends Struct {
  private static final int INDEX_OFFSET = Double.BYTES;

  DoubleInt(Datatype type) {
    super(type);
  }

  @Override
  protected Data newData() {
    return new Data();
  }

  public final class Data extends Struct.Data {

    public double getValue() {
      return getDouble(0);
    }

    public int getIndex() {
      return getInt(INDEX_OFFSET);
    }

    public void putValue(double v) {
      putDouble(0, v);
    }

    public void putIndex(int v) {
      putInt(INDEX_OFFSET, v);
    }
  }
}
