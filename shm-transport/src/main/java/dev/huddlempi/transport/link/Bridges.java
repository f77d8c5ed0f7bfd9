package dev.huddlempi.transport.link;

import java.io.IOException;

/** Makes links to the processes of other jobs. Only the thread that owns the endpoint calls it. */
public interface Bridges {
  /** For a job that can reach no other. */
  Bridges NONE =
      new Bridges() {
        @Override
        public Link open(int processId, String address) throws IOException {
          throw new IOException("this job cannot reach another");
        }

        @Override
        public boolean closeIfEnded(Link link) {
          return false;
        }
      };

  /** Both ends call it, in any order, each with the other's {@link Link#address}. */
  Link open(int processId, String address) throws IOException;

  /** Gives up a link whose peer's job has ended and left nothing to read; says whether it did. */
  boolean closeIfEnded(Link link);
}
