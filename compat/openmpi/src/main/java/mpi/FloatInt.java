package mpi;

/** Reads and writes items of {@link MPI#FLOAT_INT}. */
public final class FloatInt extends Struct {
  private static final int INDEX_OFFSET = Float.BYTES;

  FloatInt(Datatype type) {
    super(type);
  }

  @Override
  protected Data newData() {
    return new Data();
  }

  public final class Data extends Struct.Data {

    public float getValue() {
      return getFloat(0);
    }

    public int getIndex() {
      return getInt(INDEX_OFFSET);
    }

    public void putValue(float v) {
      putFloat(0, v);
    }

    public void putIndex(int v) {
      putInt(INDEX_OFFSET, v);
    }
  }
}
