package dev.huddlempi;

import static dev.huddlempi.FileAccess.Positioning.EXPLICIT;
import static dev.huddlempi.FileAccess.Positioning.INDIVIDUAL;
import static dev.huddlempi.FileAccess.Positioning.SHARED;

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

  abstract R alone(FileAccess access);

  abstract R together(FileAccess access);

  public final R read(Buf buf) {
    return alone(FileAccess.read(INDIVIDUAL, 0, buf));
  }

  public final R write(Buf buf) {
    return alone(FileAccess.write(INDIVIDUAL, 0, buf));
  }

  public final R readAt(long offset, Buf buf) {
    return alone(FileAccess.read(EXPLICIT, offset, buf));
  }

  public final R writeAt(long offset, Buf buf) {
    return alone(FileAccess.write(EXPLICIT, offset, buf));
  }

  public final R readAll(Buf buf) {
    return together(FileAccess.read(INDIVIDUAL, 0, buf));
  }

  public final R writeAll(Buf buf) {
    return together(FileAccess.write(INDIVIDUAL, 0, buf));
  }

  public final R readAtAll(long offset, Buf buf) {
    return together(FileAccess.read(EXPLICIT, offset, buf));
  }

  public final R writeAtAll(long offset, Buf buf) {
    return together(FileAccess.write(EXPLICIT, offset, buf));
  }

  /** Reads at the pointer that all ranks share. They must have the same view. */
  public final R readShared(Buf buf) {
    return alone(FileAccess.read(SHARED, 0, buf));
  }

  public final R writeShared(Buf buf) {
    return alone(FileAccess.write(SHARED, 0, buf));
  }
}
