package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.RawBuffers;
import java.lang.reflect.Array;
import mpjbuf.BufferException;
import mpjbuf.Sections;
import org.jspecify.annotations.Nullable;

/** Pack and Unpack: each call writes or reads one section. */
final class PackedBuffers {
  private PackedBuffers() {}

  static Sections of(@Nullable Object buffer) {
    if (buffer instanceof mpjbuf.Buffer packed
        && packed.getStaticBuffer() instanceof Sections sections) {
      return sections;
    }
    throw BaseType.PACKED.wrongBuffer(buffer);
  }

  static int size(ArrayItems items) {
    BaseType base = items.type().base;
    long elements = items.elements();
    return Sections.sizeOfSection(base == BaseType.OBJECT ? 0 : elements << base.shift);
  }

  static int pack(ArrayItems items, Sections sections, int position) {
    BaseType base = baseOf(items);
    Object elements;
    if (base == BaseType.OBJECT) {
      elements = ObjectArrays.objects(items);
    } else {
      Buf data = MpjErrors.get(items::view);
      elements = Array.newInstance(base.element, items.elements());
      data.pack(base.viewOf(elements), 0);
    }
    if (position == 0 && sections.isReading()) {
      sections.clear();
    }
    int before = sections.size();
    try {
      sections.begin(base.element);
      sections.write(elements, 0, items.elements());
    } catch (BufferException failure) {
      sections.resize(before);
      throw MpjErrors.of(failure);
    }
    return sections.size();
  }

  /**
   * Unpacks one section. If it is shorter than the count, the rest of the array is unchanged. If it
   * is longer, the next call reads its rest.
   */
  static int unpack(Sections sections, ArrayItems recv) {
    try {
      if (baseOf(recv) == BaseType.OBJECT) {
        ObjectArrays.checkReceiveBuffer(recv);
        ObjectArrays.store((Object[]) read(sections, recv), recv);
      } else {
        Buf target = recv.receiveView();
        Buf data = recv.type().base.viewOf(read(sections, recv));
        // The data may end within an item, so merge it into a packed copy of the target, and then
        // write that copy back.
        Buf merged = RawBuffers.snapshot(target);
        data.pack(merged, 0);
        target.unpack(merged, 0);
      }
      return sections.end();
    } catch (BufferException | MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  private static Object read(Sections sections, ArrayItems recv) throws BufferException {
    if (!sections.isReading()) {
      sections.rewind();
    }
    if (sections.unread() == 0) {
      sections.next();
    }
    int count = Math.min(sections.unread(), recv.elements());
    Object elements = Array.newInstance(recv.type().base.element, count);
    sections.read(elements, 0, count);
    return elements;
  }

  private static BaseType baseOf(ArrayItems items) {
    BaseType base = items.type().base;
    if (base.element == void.class) {
      throw MpjErrors.of(
          ErrorClass.TYPE,
          "needs a datatype of primitives or objects, but was given " + base + ".");
    }
    return base;
  }
}
