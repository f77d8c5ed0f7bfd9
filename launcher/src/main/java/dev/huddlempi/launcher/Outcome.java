package dev.huddlempi.launcher;

/** The ways in which a run can end. docs/report.md lists them for users. */
public enum Outcome {
  SUCCESS,
  COMPILE_ERROR,
  NOT_STARTED,
  DEADLOCK,
  TIMEOUT,
  /** {@code --check}, or Finalize, has found a mistake. */
  CHECK,
  EXCEPTION,
  /** A rank has called abort, or a fatal error handler has done so for it. */
  ABORT,
  /** A rank has exited with a status other than 0. */
  EXIT,
  /** A signal has ended a rank. */
  KILLED,
  /** A signal has ended the launcher. */
  INTERRUPTED,
  /** The program does not repeat itself, so it cannot be explored. */
  NO_VERDICT,
  /** The launcher could not do its own part, such as passing on the ranks' output. */
  LAUNCHER_ERROR
}
