package mpjbuf;

/**
 * Packed data: a sequence of sections, each of one type. A program writes it, calls {@link
 * #commit}, reads it, and calls {@link #clear} to write again. It grows as needed, whatever its
 * capacity.
 */
public class Buffer {
  public static final int SECTION_OVERHEAD = Sections.HEADER_BYTES;

  private final Sections sections;
  private final int capacity;

  public Buffer(int capacity) {
    this(new Sections(capacity), 0, capacity);
  }

  /** Ignores the offset, at which MPJ Express leaves space for a header of its own. */
  public Buffer(RawBuffer buffer, int bufoffset, int capacity) {
    sections = buffer instanceof Sections own ? own : new Sections(capacity);
    sections.clear();
    this.capacity = capacity;
  }

  public void free() {
    sections.free();
  }

  /** Starts reading, from the first section. */
  public void commit() throws BufferException {
    sections.rewind();
  }

  public void clear() throws BufferException {
    sections.clear();
  }

  public void putSectionHeader(Type type) throws BufferException {
    sections.begin(type.element);
  }

  /** Moves on to the next section. */
  public Type getSectionHeader() throws BufferException {
    return Type.of(sections.next());
  }

  /** The number of elements in the section being read. */
  public int getSectionSize() throws BufferException {
    return sections.length();
  }

  public void write(byte[] source, int srcOff, int numEls) throws BufferException {
    sections.write(source, srcOff, numEls);
  }

  public void write(short[] source, int srcOff, int numEls) throws BufferException {
    sections.write(source, srcOff, numEls);
  }

  public void write(int[] source, int srcOff, int numEls) throws BufferException {
    sections.write(source, srcOff, numEls);
  }

  public void write(long[] source, int srcOff, int numEls) throws BufferException {
    sections.write(source, srcOff, numEls);
  }

  public void write(char[] source, int srcOff, int numEls) throws BufferException {
    sections.write(source, srcOff, numEls);
  }

  public void write(float[] source, int srcOff, int numEls) throws BufferException {
    sections.write(source, srcOff, numEls);
  }

  public void write(double[] source, int srcOff, int numEls) throws BufferException {
    sections.write(source, srcOff, numEls);
  }

  public void write(boolean[] source, int srcOff, int numEls) throws BufferException {
    sections.write(source, srcOff, numEls);
  }

  public void write(Object[] source, int srcOff, int numEls) throws BufferException {
    sections.write(source, srcOff, numEls);
  }

  public void read(byte[] dest, int dstOff, int numEls) throws BufferException {
    sections.read(dest, dstOff, numEls);
  }

  public void read(short[] dest, int dstOff, int numEls) throws BufferException {
    sections.read(dest, dstOff, numEls);
  }

  public void read(int[] dest, int dstOff, int numEls) throws BufferException {
    sections.read(dest, dstOff, numEls);
  }

  public void read(long[] dest, int dstOff, int numEls) throws BufferException {
    sections.read(dest, dstOff, numEls);
  }

  public void read(char[] dest, int dstOff, int numEls) throws BufferException {
    sections.read(dest, dstOff, numEls);
  }

  public void read(float[] dest, int dstOff, int numEls) throws BufferException {
    sections.read(dest, dstOff, numEls);
  }

  public void read(double[] dest, int dstOff, int numEls) throws BufferException {
    sections.read(dest, dstOff, numEls);
  }

  public void read(boolean[] dest, int dstOff, int numEls) throws BufferException {
    sections.read(dest, dstOff, numEls);
  }

  public void read(Object[] dest, int dstOff, int numEls) throws BufferException {
    sections.read(dest, dstOff, numEls);
  }

  public RawBuffer getStaticBuffer() {
    return sections;
  }

  /** The bytes of all headers and primitive data. */
  public int getSize() {
    return sections.size();
  }

  /** Drops the sections that end beyond the new size. */
  public void setSize(int size) {
    sections.resize(size);
  }

  public int getCapacity() {
    return capacity;
  }
}
