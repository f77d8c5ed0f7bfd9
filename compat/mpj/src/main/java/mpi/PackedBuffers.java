package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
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
    throw BaseType.PACKED.refuse(buffer);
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
      elements = ObjectSlots.objects(items);
    } else {
      Buf data = MpjErrors.get(items::view);
      elements = Array.newInstance(base.element, items.elements());
      data.pack(base.whole(elements), 0);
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

  /** A shorter section leaves the rest of the room alone; a longer one serves the next call too. */
  static int unpack(Sections sections, ArrayItems room) {
    try {
      if (baseOf(room) == BaseType.OBJECT) {
        ObjectSlots.checkRoom(room);
        ObjectSlots.store((Object[]) read(sections, room), room);
      } else {
        Buf target = MpjErrors.get(room::room);
        Buf data = room.type().base.whole(read(sections, room));
        // Going through a copy of the room lets the data end within an item.
        Buf merged = RawBuffers.snapshot(target);
        MpjErrors.run(() -> data.pack(merged, 0));
        target.unpack(merged, 0);
      }
      return sections.end();
    } catch (BufferException failure) {
      throw MpjErrors.of(failure);
    }
  }

  private static Object read(Sections sections, ArrayItems room) throws BufferException {
    if (!sections.isReading()) {
      sections.rewind();
    }
    if (sections.unread() == 0) {
      sections.next();
    }
    int count = Math.min(sections.unread(), room.elements());
    Object elements = Array.newInstance(room.type().base.element, count);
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
