package dev.huddlempi.junit;

import java.io.Serializable;

/** News of a job for the build's JVM. */
sealed interface Report extends Serializable
    permits Thrown, Report.Done, Report.Gone, Report.Ended {
  /** A rank has carried out an order; {@code clean} if it has nothing left of it. */
  record Done(boolean clean) implements Report {}

  /** A rank's connection has closed. */
  record Gone() implements Report {}

  /** All ranks have ended. */
  record Ended(int status) implements Report {}
}
