package dev.huddlempi;

import static dev.huddlempi.runtime.io.FileEngine.Positioning.EXPLICIT;
import static dev.huddlempi.runtime.io.FileEngine.Positioning.INDIVIDUAL;
import static dev.huddlempi.runtime.io.FileEngine.Positioning.SHARED;

import dev.huddlempi.runtime.io.FileEngine.Positioning;

/**
 * A file's reads and writes, declared once for their two forms: an {@link MpiFile} runs them to the
 * end, and its {@link MpiFile#nonblocking} view starts them.
 *
 * <p>Offsets count the etypes of this rank's view. A call without one uses this rank's own pointer,
 * and moves it by as much as it asks for. A read that meets the end of the file reports fewer bytes
 * in its status, and leaves the rest of the buffer alone. The calls named "All" are collective.
 *
 * @param <R> what a call returns: a {@link Status} or a {@link Request}
 */
public abstract class FileTransfers<R> {
  FileTransfers() {}

  abstract R independent(boolean writes, Positioning positioning, long offset, Buf buf);

  abstract R collective(boolean writes, Positioning positioning, long offset, Buf buf);

  public final R read(Buf buf) {
    return independent(false, INDIVIDUAL, 0, buf);
  }

  public final R write(Buf buf) {
    return independent(true, INDIVIDUAL, 0, buf);
  }

  public final R readAt(long offset, Buf buf) {
    return independent(false, EXPLICIT, offset, buf);
  }

  public final R writeAt(long offset, Buf buf) {
    return independent(true, EXPLICIT, offset, buf);
  }

  public final R readAll(Buf buf) {
    return collective(false, INDIVIDUAL, 0, buf);
  }

  public final R writeAll(Buf buf) {
    return collective(true, INDIVIDUAL, 0, buf);
  }

  public final R readAtAll(long offset, Buf buf) {
    return collective(false, EXPLICIT, offset, buf);
  }

  public final R writeAtAll(long offset, Buf buf) {
    return collective(true, EXPLICIT, offset, buf);
  }

  /** Reads at the pointer that all ranks share. They must have the same view. */
  public final R readShared(Buf buf) {
    return independent(false, SHARED, 0, buf);
  }

  public final R writeShared(Buf buf) {
    return independent(true, SHARED, 0, buf);
  }
}
