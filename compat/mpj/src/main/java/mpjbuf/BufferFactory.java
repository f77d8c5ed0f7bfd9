package mpjbuf;

public abstract class BufferFactory {
  private BufferFactory() {}

  public static RawBuffer create(int size) {
    return new Sections(size);
  }

  public static void destroy(RawBuffer buffer) {
    buffer.free();
  }
}
