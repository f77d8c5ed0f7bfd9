package mpi;

import org.jspecify.annotations.Nullable;

public class GraphParms {
  /** For each node, the index in {@link #edges} at which its list of neighbours ends. */
  public int @Nullable [] index;

  public int @Nullable [] edges;
}
