package dev.huddlempi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.IntBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

class BufTest {
  private static int[] contents(Buf ints) {
    int[] packed = new int[(int) ints.bytes() / Integer.BYTES];
    ints.pack(Buf.of(packed), 0);
    return packed;
  }

  @Test
  void viewsOfViewsPickTheRightItems() {
    Buf rows = Buf.of(new int[][] {{0, 1, 2}, {}, {3, 4, 5, 6}, {7, 8, 9}});
    assertThat(contents(rows.from(1).strided(3, 2, 3))).containsExactly(1, 2, 4, 5, 7, 8);
    assertThat(contents(rows.strided(5, 1, 2).slice(1, 4).strided(2, 1, 3))).containsExactly(2, 8);
    assertThat(contents(rows.as(Datatype.INT.vector(2, 1, 2)))).containsExactly(0, 2, 3, 5, 6, 8);
    assertThat(contents(rows.as(Datatype.INT.vector(3, 1, -2), 1, 9))).containsExactly(9, 7, 5);
    assertThat(contents(Buf.join(rows.from(8), rows.slice(0, 1)))).containsExactly(8, 9, 0);
  }

  @Test
  void noViewReachesOutsideItsMemory() {
    Buf ten = Buf.of(new int[10]);
    assertThatThrownBy(() -> ten.slice(8, 3))
        .hasMessageContaining("3 ints from offset 8, but the buffer holds 10");
    for (Runnable view :
        List.<Runnable>of(
            () -> ten.slice(-1, 1),
            () -> ten.slice(0, -1),
            () -> ten.slice(Long.MAX_VALUE, Long.MAX_VALUE),
            () -> ten.from(11),
            () -> ten.strided(4, 2, 3),
            () -> ten.strided(2, 1, -1),
            () -> ten.strided(2, 1, Long.MAX_VALUE),
            () -> ten.as(Datatype.INT, 11),
            () -> ten.as(Datatype.INT, -1),
            () -> ten.as(Datatype.INT, 1L << 62),
            () -> ten.as(Datatype.INT.resized(0, Long.MAX_VALUE), 3),
            () ->
                ten.as(Datatype.INT.hindexed(new int[] {1}, new long[] {Long.MAX_VALUE - 4}), 1, 5),
            () -> ten.pack(Buf.of(new byte[40]), 1),
            () -> ten.unpack(Buf.of(new byte[40]), -1))) {
      assertThatThrownBy(view::run).isInstanceOf(MpiException.class);
    }
  }

  @Test
  void unsupportedMemoryIsRefusedByName() {
    assertThatThrownBy(() -> Buf.of(CharBuffer.wrap("text")))
        .hasMessageContaining("java.nio.StringCharBuffer");
    assertThatThrownBy(() -> Buf.of(new int[][] {{1}, null})).hasMessageContaining("row 1 is null");
    assertThatThrownBy(() -> Buf.of(new int[2]).as(Datatype.DOUBLE))
        .hasMessageContaining("int as double");
    ByteOrder foreign =
        ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN
            ? ByteOrder.LITTLE_ENDIAN
            : ByteOrder.BIG_ENDIAN;
    assertThatThrownBy(() -> Buf.of(ByteBuffer.allocate(8).order(foreign).asIntBuffer()))
        .hasMessageContaining("byte order");
  }

  @Test
  void everyViewOfAReadOnlyBufferIsReadOnly() {
    Buf fixed = Buf.of(IntBuffer.allocate(4).asReadOnlyBuffer());
    for (Buf view :
        List.of(
            fixed.from(1),
            fixed.strided(2, 1, 2),
            fixed.as(Datatype.INT2),
            Buf.join(Buf.EMPTY, fixed))) {
      assertThatThrownBy(() -> view.unpack(Buf.of(new int[4]), 0))
          .hasMessageContaining("read-only");
    }
  }
}
