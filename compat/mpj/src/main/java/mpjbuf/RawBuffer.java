package mpjbuf;

/** The storage behind a {@link Buffer}. It grows as needed, whatever its capacity. */
public interface RawBuffer {
  int getCapacity();

  void free();
}
