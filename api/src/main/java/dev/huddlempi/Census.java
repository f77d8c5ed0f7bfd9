package dev.huddlempi;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.transport.memory.Regions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalInt;

/**
 * What every rank of a communicator has said about a split: its colour, key and a fresh context.
 */
final class Census {
  private static final int FIELDS = 3;
  private static final long ABSTAINS = Long.MIN_VALUE;

  private final Group everyone;
  private final long[] answers;
  private final long color;

  /**
   * Collective over all ranks of the communicator, which {@code everyone} lists in its team's
   * order.
   */
  Census(Communicator communicator, Group everyone, OptionalInt color, int key) {
    this.everyone = everyone;
    this.color = color.isPresent() ? color.getAsInt() : ABSTAINS;
    answers = new long[FIELDS * everyone.size()];
    long[] mine = {this.color, key, communicator.session().contexts().next()};
    Team team = communicator.everyone();
    Form.blocking(
        communicator,
        team,
        AlgorithmSelector.allgather(team, Regions.of(mine), Regions.of(answers)),
        BlockCheck.NONE);
  }

  /** Those of a group that chose this rank's colour, by key and then by rank. */
  Group companions(Group among) {
    return new Group(
        Arrays.stream(among.members())
            .filter(member -> color != ABSTAINS && answer(member, 0) == color)
            .boxed()
            .sorted(Comparator.comparingLong(member -> answer(member, 1)))
            .mapToInt(Integer::intValue)
            .toArray());
  }

  /** The context that a new communicator's leader made. */
  long contextOf(Group members) {
    return answer(members.member(0), 2);
  }

  private long answer(int member, int field) {
    return answers[FIELDS * everyone.indexOf(member) + field];
  }
}
