package dev.huddlempi;

import dev.huddlempi.MpiFile.Mode;
import dev.huddlempi.runtime.error.ErrorKind;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;

/** The modes that a file was opened with, and what they allow. */
final class FileModes {
  private final Set<Mode> modes = EnumSet.noneOf(Mode.class);

  FileModes(Mode... given) {
    Collections.addAll(modes, given);
  }

  Set<Mode> asSet() {
    return Collections.unmodifiableSet(modes);
  }

  boolean has(Mode mode) {
    return modes.contains(mode);
  }

  void validate() {
    if (Stream.of(Mode.READ_ONLY, Mode.WRITE_ONLY, Mode.READ_WRITE).filter(this::has).count()
        != 1) {
      throw invalid("it needs exactly one of READ_ONLY, WRITE_ONLY and READ_WRITE");
    }
    if (has(Mode.READ_ONLY) && (has(Mode.CREATE) || has(Mode.EXCLUSIVE))) {
      throw invalid("READ_ONLY goes with neither CREATE nor EXCLUSIVE");
    }
    if (has(Mode.READ_WRITE) && has(Mode.SEQUENTIAL)) {
      throw invalid("a SEQUENTIAL file is either READ_ONLY or WRITE_ONLY");
    }
  }

  private RuntimeException invalid(String rule) {
    return ErrorKind.AMODE.error("was given the modes " + modes + ", but " + rule + ".");
  }

  Set<StandardOpenOption> options() {
    Set<StandardOpenOption> options =
        EnumSet.of(has(Mode.READ_ONLY) ? StandardOpenOption.READ : StandardOpenOption.WRITE);
    if (has(Mode.CREATE)) {
      options.add(has(Mode.EXCLUSIVE) ? StandardOpenOption.CREATE_NEW : StandardOpenOption.CREATE);
    }
    return options;
  }

  void requireAccess(boolean writes) {
    if (writes && has(Mode.READ_ONLY)) {
      throw ErrorKind.READ_ONLY.error("cannot change a file that was opened read-only.");
    }
    if (!writes && has(Mode.WRITE_ONLY)) {
      throw ErrorKind.ACCESS.error("cannot read a file that was opened write-only.");
    }
  }

  void requireRandomAccess() {
    if (has(Mode.SEQUENTIAL)) {
      throw ErrorKind.UNSUPPORTED_OPERATION.error(
          "does not go with a file that was opened as sequential. Use the shared or ordered calls.");
    }
  }
}
