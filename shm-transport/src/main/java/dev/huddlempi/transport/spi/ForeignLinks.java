package dev.huddlempi.transport.spi;

import java.io.IOException;

/** Makes links to the processes of other jobs. Its caller holds the endpoint's lock. */
public interface ForeignLinks {

  /** Both ends call it, in any order, each with the other's {@link Link#address}. */
  Link open(int processId, String address) throws IOException;

  /** Closes a link if its peer's job has ended and left nothing to read. Returns false if not. */
  boolean closeIfEnded(Link link);
}
