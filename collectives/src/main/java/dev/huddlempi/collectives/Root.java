package dev.huddlempi.collectives;

/** The root of a collective as one rank sees it: a peer's number, or one of these. */
public final class Root {
  /** This rank, whose peers are another group. */
  public static final int HERE = -4;

  /** Another rank of this rank's own group, when the peers are another; this one takes no part. */
  public static final int ELSEWHERE = -2;

  private Root() {}

  public static boolean isHere(Team team, int root) {
    return root == HERE || root == team.self();
  }

  /** The root's number in its own group. */
  static int number(Team team, int root) {
    return root == HERE ? team.ownRank() : Math.max(root, Signature.NO_ROOT);
  }
}
