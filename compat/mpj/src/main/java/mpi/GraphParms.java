package mpi;

import org.jspecify.annotations.Nullable;

public class GraphParms {
  /** For each node, where its neighbours end in {@link #edges}. */
  public int @Nullable [] index;

  public int @Nullable [] edges;

  public GraphParms() {}
}
