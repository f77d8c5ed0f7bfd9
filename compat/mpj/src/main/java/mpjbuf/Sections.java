package mpjbuf;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.runtime.value.ValueCodec;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of a packed buffer: one array for each section. Sizes count the bytes that MPJ
 * Express's format would take, since programs see them as positions. This class is public only
 * because package mpi needs it, and may change in any release.
 */
public final class Sections implements RawBuffer {
  public static final int HEADER_BYTES = 8;

  private final int capacity;
  private final List<Section> sections = new ArrayList<>();
  private long size;
  private boolean reading;
  private int opened;
  private int elementsRead;

  private static final class Section {
    final Class<?> element;

    /** Objects count as 0 bytes. */
    final int elementBytes;

    Object array;
    int length;
    long end;

    Section(Class<?> element) {
      this.element = element;
      Primitive primitive = Primitive.of(element);
      elementBytes = primitive == null ? 0 : primitive.bytes;
      array = Array.newInstance(element, 0);
    }

    Object copy(int newLength) {
      Object copy = Array.newInstance(element, newLength);
      System.arraycopy(array, 0, copy, 0, length);
      return copy;
    }
  }

  public Sections(int capacity) {
    this.capacity = capacity;
  }

  /** The bytes that a section takes, with its header and the padding after it. */
  public static int sizeOfSection(long dataBytes) {
    return saturated(HEADER_BYTES + padded(dataBytes));
  }

  private static long padded(long bytes) {
    return bytes + Math.floorMod(-bytes, HEADER_BYTES);
  }

  private static int saturated(long bytes) {
    return (int) Math.min(bytes, Integer.MAX_VALUE);
  }

  @Override
  public int getCapacity() {
    return capacity;
  }

  @Override
  public void free() {
    clear();
  }

  public void clear() {
    resize(0);
    reading = false;
  }

  public int size() {
    return saturated(size);
  }

  public void resize(int newSize) {
    sections.removeIf(section -> section.end > newSize);
    opened = Math.min(opened, sections.size());
    size = newSize;
  }

  public boolean isReading() {
    return reading;
  }

  public void rewind() {
    reading = true;
    opened = 0;
  }

  /** Starts a section, of a primitive type or of Object. */
  public void begin(Class<?> element) throws BufferException {
    requireWriting();
    add(element);
  }

  private Section add(Class<?> element) {
    Section section = new Section(element);
    sections.add(section);
    size = padded(size) + HEADER_BYTES;
    section.end = size;
    return section;
  }

  public void write(Object source, int offset, int count) throws BufferException {
    requireWriting();
    if (sections.isEmpty()) {
      throw failure("finds no section to write to. Call putSectionHeader first.");
    }
    Section section = sections.get(sections.size() - 1);
    checkArray(section, source, offset, count);
    if (source instanceof Object[] objects) {
      append(section, deepCopy(Arrays.copyOfRange(objects, offset, offset + count)), 0, count);
    } else {
      append(section, source, offset, count);
    }
  }

  private void append(Section section, Object source, int offset, int count) {
    if (count > Array.getLength(section.array) - section.length) {
      section.array =
          section.copy(Math.max(Math.addExact(section.length, count), 2 * section.length));
    }
    System.arraycopy(source, offset, section.array, section.length, count);
    section.length += count;
    size += (long) count * section.elementBytes;
    section.end = size;
  }

  /** Copies objects, so that later changes to them do not change the packed data. */
  private static Object deepCopy(Object[] objects) throws BufferException {
    try {
      return requireNonNull(ValueCodec.decode(ValueCodec.encode(objects)));
    } catch (IOException problem) {
      throw new BufferException(sentence("cannot pack its objects: " + problem), problem);
    }
  }

  /** Opens the next section for reading, and returns the type of its elements. */
  public Class<?> next() throws BufferException {
    if (!reading) {
      throw failure("finds the buffer still being written. Call commit first.");
    }
    if (opened == sections.size()) {
      throw failure("finds no section left; the buffer holds " + opened + ".");
    }
    elementsRead = 0;
    return sections.get(opened++).element;
  }

  /** The number of elements in the open section. */
  public int length() throws BufferException {
    return open().length;
  }

  /** The position at which the open section ends. */
  public int end() throws BufferException {
    return saturated(open().end);
  }

  /** The number of elements of the open section, if any, that have not been read. */
  public int unread() {
    return opened == 0 ? 0 : sections.get(opened - 1).length - elementsRead;
  }

  public void read(Object target, int offset, int count) throws BufferException {
    Section section = open();
    checkArray(section, target, offset, count);
    if (count > unread()) {
      throw failure("asks for " + count + " elements, but the section has " + unread() + " left.");
    }
    try {
      System.arraycopy(section.array, elementsRead, target, offset, count);
    } catch (ArrayStoreException unfit) {
      throw new BufferException(
          sentence(
              "cannot store the section's objects in a " + target.getClass().getTypeName() + "."),
          unfit);
    }
    elementsRead += count;
  }

  /** Empties this buffer, and returns each section as an array. */
  public List<Object> drain() {
    List<Object> arrays = new ArrayList<>();
    for (Section section : sections) {
      arrays.add(section.copy(section.length));
    }
    clear();
    return arrays;
  }

  /** Replaces the content with what {@link #drain} gave, ready for reading. */
  public void refill(List<?> arrays) {
    clear();
    for (Object array : arrays) {
      append(add(array.getClass().getComponentType()), array, 0, Array.getLength(array));
    }
    rewind();
  }

  private Section open() throws BufferException {
    if (opened == 0) {
      throw failure("finds no section being read. Call commit and getSectionHeader first.");
    }
    return sections.get(opened - 1);
  }

  private void requireWriting() throws BufferException {
    if (reading) {
      throw failure("finds the buffer being read. Call clear before writing to it again.");
    }
  }

  private static void checkArray(Section section, @Nullable Object array, int offset, int count)
      throws BufferException {
    if (array == null || !section.array.getClass().isInstance(array)) {
      throw failure(
          "was given "
              + (array == null
                  ? "null"
                  : "an array of " + array.getClass().getComponentType().getTypeName())
              + " for a section of "
              + section.element.getSimpleName()
              + ".");
    }
    int length = Array.getLength(array);
    if (offset < 0 || count < 0 || count > length - offset) {
      throw failure(
          "needs %s elements from offset %s, but the array holds %s."
              .formatted(count, offset, length));
    }
  }

  private static BufferException failure(String problem) {
    return new BufferException(sentence(problem));
  }

  private static String sentence(String problem) {
    return JobFailure.describe(problem);
  }
}
