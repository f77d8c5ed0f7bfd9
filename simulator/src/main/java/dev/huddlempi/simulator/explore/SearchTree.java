package dev.huddlempi.simulator.explore;

import dev.huddlempi.simulator.schedule.Order;
import dev.huddlempi.simulator.schedule.Run;
import dev.huddlempi.simulator.schedule.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The orders of a program under one way of buffering, as a tree of steps that grows with each run.
 *
 * <p>A run takes its choices in a fixed sequence, so orders that differ only in which of two
 * independent choices comes first are one path. A step branches into each of its options. It gets
 * one more branch, in which it waits for a later option, only once some run has shown that such an
 * option need not depend on the step. No two branches share an outcome.
 */
final class SearchTree {
  /** With more branches waiting, the deepest go first, which keeps their number from growing. */
  private static final int MOST_WAITING = 200_000;

  private final boolean buffered;
  private final SplittableRandom random = new SplittableRandom(0);

  /** The branches that no run has taken, by their depth. */
  private final TreeMap<Integer, List<Branch>> waiting = new TreeMap<>();

  private int waitingCount;

  /** A step, reached by a branch. Nodes without a waiting branch below them become garbage. */
  private static final class Node {
    final Branch reachedBy;
    final Step step;
    boolean mayWait;

    Node(Branch reachedBy, Step step) {
      this.reachedBy = reachedBy;
      this.step = step;
    }
  }

  /** The way out of a node by one pick. The tree's root is a branch without a node. */
  static final class Branch {
    private final @Nullable Node node;
    private final int pick;

    private Branch(@Nullable Node node, int pick) {
      this.node = node;
      this.pick = pick;
    }

    /** The branches from the first step to this one. */
    private List<Branch> path() {
      List<Branch> path = new ArrayList<>();
      for (Branch at = this; at.node != null; at = at.node.reachedBy) {
        path.add(at);
      }
      Collections.reverse(path);
      return path;
    }
  }

  SearchTree(boolean buffered) {
    this.buffered = buffered;
    add(0, new Branch(null, 0));
  }

  boolean isExhausted() {
    return waitingCount == 0;
  }

  private void add(int depth, Branch branch) {
    waiting.computeIfAbsent(depth, first -> new ArrayList<>()).add(branch);
    waitingCount++;
  }

  /** Takes a branch at a random depth, so that a search which is cut short has varied all parts. */
  Branch take() {
    int depth =
        waitingCount > MOST_WAITING
            ? waiting.lastKey()
            : random.nextInt(waiting.firstKey(), waiting.lastKey() + 1);
    Map.Entry<Integer, List<Branch>> level = waiting.ceilingEntry(depth);
    List<Branch> branches = level.getValue();
    Collections.swap(branches, random.nextInt(branches.size()), branches.size() - 1);
    Branch branch = branches.remove(branches.size() - 1);
    if (branches.isEmpty()) {
      waiting.remove(level.getKey());
    }
    waitingCount--;
    return branch;
  }

  Order orderOf(Branch branch) {
    TreeMap<Integer, Integer> picks = new TreeMap<>();
    List<Branch> path = branch.path();
    for (int step = 0; step < path.size(); step++) {
      if (path.get(step).pick != 0) {
        picks.put(step, path.get(step).pick);
      }
    }
    return new Order(buffered, picks);
  }

  /** The first step on the way to a branch that its run has not repeated; null if there is none. */
  static @Nullable Step firstUnrepeated(Branch branch, Run run) {
    List<Branch> path = branch.path();
    for (int i = 0; i < path.size(); i++) {
      Node node = path.get(i).node;
      if (node != null
          && (i == run.steps().size() || !node.step.isSameChoice(run.steps().get(i)))) {
        return node.step;
      }
    }
    return null;
  }

  /** Adds the branches that the run of a branch has discovered. */
  void grow(Branch taken, Run run) {
    List<Branch> path = taken.path();
    Branch last = taken;
    for (int depth = path.size(); depth < run.usefulSteps(); depth++) {
      Node node = new Node(last, run.steps().get(depth));
      for (int pick = 1; pick < node.step.options().size(); pick++) {
        add(depth, new Branch(node, pick));
      }
      last = new Branch(node, 0);
      path.add(last);
    }
    for (int depth = 0; depth < path.size(); depth++) {
      Node node = path.get(depth).node;
      if (node != null && run.lateOptions().get(depth) && !node.mayWait) {
        node.mayWait = true;
        add(depth, new Branch(node, Order.WAIT));
      }
    }
  }
}
