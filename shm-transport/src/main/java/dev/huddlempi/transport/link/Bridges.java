package dev.huddlempi.transport.link;

import java.io.IOException;

/** Makes links to the processes of other jobs. Only the thread that owns the endpoint calls it. */
public interface Bridges {
  /** Both ends call it, in any order, each with the other's {@link Link#address}. */
  Link open(int processId, String address) throws IOException;

  /** Gives up a link whose peer's job has ended and left nothing to read; says whether it did. */
  boolean closeIfEnded(Link link);
}
