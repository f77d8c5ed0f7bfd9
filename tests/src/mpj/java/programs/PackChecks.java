package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static programs.Ring.LEFT;
import static programs.Ring.RANK;
import static programs.Ring.RIGHT;
import static programs.Ring.SIZE;
import static programs.Ring.WORLD;
import static programs.Ring.array;
import static programs.Ring.baseTypes;
import static programs.Ring.ints;
import static programs.Ring.refuses;

import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpjbuf.Buffer;
import mpjbuf.BufferException;
import mpjbuf.BufferFactory;
import mpjbuf.RawBuffer;
import mpjbuf.Type;

final class PackChecks {
  private PackChecks() {}

  static void run() throws BufferException {
    assertThat(ints(WORLD.Pack_size(3, MPI.INT), WORLD.Pack_size(50, MPI.OBJECT)))
        .containsExactly(24, Buffer.SECTION_OVERHEAD);
    sectionsOfEveryType();
    derivedTypesAndShortSections();
    directUse();
    directMistakes();
  }

  private static void sectionsOfEveryType() {
    RawBuffer storage = BufferFactory.create(16);
    Buffer buffer = new Buffer(storage, MPI.SEND_OVERHEAD, 16);
    assertThat(buffer.getStaticBuffer()).isSameAs(storage);
    assertThat(ints(buffer.getCapacity(), storage.getCapacity())).containsOnly(16);
    int position = 0;
    for (Datatype type : baseTypes()) {
      position = WORLD.Pack(array(type, 9, RANK, 3), 1, 2, type, buffer, position);
    }
    WORLD.Send(buffer, 0, position, MPI.PACKED, RIGHT, 0);
    assertThat(buffer.getSize()).isZero();
    assertThat(WORLD.Probe(LEFT, 0).Get_count(MPI.PACKED)).isPositive();
    WORLD.Recv(buffer, 0, 0, MPI.PACKED, LEFT, 0);
    int unpacked = 0;
    for (Datatype type : baseTypes()) {
      Object in = array(type, 0, 0, 0);
      unpacked = WORLD.Unpack(buffer, unpacked, in, 1, 2, type);
      assertThat(in).isEqualTo(array(type, 0, LEFT, 3));
    }
    assertThat(unpacked).isEqualTo(position);
    refuses(() -> WORLD.Unpack(buffer, 0, new int[1], 0, 1, MPI.INT), "Unpack", "no section left");
    BufferFactory.destroy(storage);
    assertThat(buffer.getSize()).isZero();
  }

  private static void derivedTypesAndShortSections() {
    Buffer buffer = new Buffer(0);
    Datatype alternate = Datatype.Vector(3, 1, 2, MPI.INT);
    int[][] row = {{RANK}};
    int position = WORLD.Pack(ints(RANK, 0, 5, 0, 6), 0, 1, alternate, buffer, 0);
    assertThat(position).isEqualTo(20);
    refuses(
        () -> WORLD.Pack(new Object[] {new Object()}, 0, 1, MPI.OBJECT, buffer, 20),
        "NotSerializableException");
    WORLD.Pack(row, 0, 1, MPI.OBJECT, buffer, position);
    row[0][0] = -1;
    WORLD.Bcast(buffer, 0, 1, MPI.PACKED, SIZE - 1);

    int[] spread = ints(9, 9, 9, 9, 9, 9, 9, 9);
    position = WORLD.Unpack(buffer, 0, spread, 1, 1, Datatype.Vector(4, 1, 2, MPI.INT));
    assertThat(spread).containsExactly(9, SIZE - 1, 9, 5, 9, 6, 9, 9);
    refuses(() -> WORLD.Unpack(buffer, 20, new int[1], 0, 1, MPI.INT), "section of Object");
    WORLD.Unpack(buffer, position, row, 0, 1, MPI.OBJECT);
    assertThat(row[0]).containsExactly(SIZE - 1);
    refuses(() -> WORLD.Send(new byte[8], 0, 8, MPI.PACKED, RANK, 0), "mpjbuf.Buffer");
  }

  private static void directUse() throws BufferException {
    List<Type> types =
        List.of(
            Type.BYTE,
            Type.CHAR,
            Type.SHORT,
            Type.BOOLEAN,
            Type.INT,
            Type.LONG,
            Type.FLOAT,
            Type.DOUBLE,
            Type.OBJECT);
    Buffer buffer = new Buffer(8);
    for (int i = 0; i < types.size(); i++) {
      Object values = array(baseTypes().get(i), 1, 2, 3);
      buffer.putSectionHeader(types.get(i));
      call(buffer, "write", values, 2, 1);
      call(buffer, "write", values, 0, 2);
    }
    buffer.commit();
    WORLD.Sendrecv_replace(buffer, 0, 1, MPI.PACKED, RIGHT, 1, LEFT, 1);
    for (int pass = 0; pass < 2; pass++) {
      buffer.commit();
      for (int i = 0; i < types.size(); i++) {
        Object values = array(baseTypes().get(i), 0, 0, 0);
        assertThat(buffer.getSectionHeader()).isSameAs(types.get(i));
        assertThat(buffer.getSectionSize()).isEqualTo(3);
        call(buffer, "read", values, 2, 1);
        call(buffer, "read", values, 0, 2);
        assertThat(values).isEqualTo(array(baseTypes().get(i), 1, 2, 3));
      }
    }
    buffer.setSize(11);
    buffer.commit();
    assertThat(buffer.getSectionHeader()).isSameAs(Type.BYTE);
    assertThatThrownBy(buffer::getSectionHeader).hasMessageContaining("holds 1");
    buffer.free();
  }

  /** Calls the overload for the array's type. */
  private static void call(Buffer buffer, String name, Object array, int offset, int count) {
    Class<?> type = array instanceof Object[] ? Object[].class : array.getClass();
    try {
      Buffer.class.getMethod(name, type, int.class, int.class).invoke(buffer, array, offset, count);
    } catch (ReflectiveOperationException failure) {
      throw new AssertionError(failure);
    }
  }

  private static void directMistakes() throws BufferException {
    Buffer buffer = new Buffer(8);
    assertThatThrownBy(() -> buffer.write(ints(1), 0, 1))
        .isInstanceOf(BufferException.class)
        .hasMessageContainingAll("write at PackChecks", "putSectionHeader");
    buffer.putSectionHeader(Type.INT);
    assertThatThrownBy(() -> buffer.write(new long[1], 0, 1))
        .hasMessageContaining("section of int");
    assertThatThrownBy(() -> buffer.write(ints(1), 1, 1)).hasMessageContaining("holds 1");
    assertThatThrownBy(buffer::getSectionHeader).hasMessageContaining("commit");
    buffer.commit();
    buffer.getSectionHeader();
    assertThatThrownBy(() -> buffer.read(ints(1), 0, 1)).hasMessageContaining("0 left");
    assertThatThrownBy(() -> buffer.putSectionHeader(Type.INT)).hasMessageContaining("clear");
    buffer.clear();
    buffer.putSectionHeader(Type.INT);
    assertThat(buffer.getSize()).isEqualTo(Buffer.SECTION_OVERHEAD);
  }
}
