package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;

import dev.huddlempi.Codec;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorClass;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** Encodes any object as a little over 2 GiB, far more than the heap of its job. */
final class HugeObject implements Codec {
  @Check
  static void anObjectOverTheLimitFailsAtEveryRankThatNeedsIt(Comm comm) {
    assertFails(
        comm.rank() == 0 ? ErrorClass.COUNT : ErrorClass.OTHER,
        () -> comm.objects(new HugeObject()).bcast("huge", 0),
        "the limit of 2 GiB");
  }

  @Override
  public void encode(Object value, OutputStream out) throws IOException {
    byte[] mebibyte = new byte[1 << 20];
    for (int i = 0; i < 2049; i++) {
      out.write(mebibyte);
    }
  }

  @Override
  public Object decode(InputStream in) {
    throw new AssertionError("nothing can have arrived");
  }
}
