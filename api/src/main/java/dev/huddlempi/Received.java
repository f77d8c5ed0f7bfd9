package dev.huddlempi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object and its status. There is no object from {@link Mpi#PROC_NULL}, or after a cancel. */
public final class Received<T extends @Nullable Object> extends Maybe<T> {
  private final Status status;

  Received(List<T> content, Status status) {
    super(content);
    this.status = status;
  }

  public Status status() {
    return status;
  }
}
