package dev.huddlempi.trace.report;

import dev.huddlempi.launcher.Problem;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** A text that the user has seen, with the ranks and the places in the program that it is about. */
public record Finding(String text, List<Integer> ranks, List<Site> sites) {
  public static Finding of(Problem problem) {
    Set<Integer> ranks = new TreeSet<>();
    Set<Site> sites = new LinkedHashSet<>();
    for (Problem.Part part : problem.parts()) {
      ranks.add(part.rank());
      sites.addAll(Site.allIn(part));
    }
    sites.stream().map(Site::rank).filter(Objects::nonNull).forEach(ranks::add);
    return new Finding(problem.text(), List.copyOf(ranks), List.copyOf(sites));
  }
}
