package mpi;

import dev.huddlempi.MpiException;
import dev.huddlempi.Request.Completion;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Implements Waitany, Waitsome and their tests on the active requests of a program's array. */
final class ActiveRequests {
  private ActiveRequests() {}

  /** Returns the statuses of the completed requests, each with its index in the program's array. */
  static Status[] complete(
      Request[] requests, Function<dev.huddlempi.Request[], List<Completion>> call) {
    int[] indexes = new int[MpjErrors.nonNull(requests, "the requests").length];
    dev.huddlempi.Request[] active = new dev.huddlempi.Request[requests.length];
    int found = 0;
    for (int i = 0; i < requests.length; i++) {
      dev.huddlempi.Request request = requests[i] == null ? null : requests[i].active();
      if (request != null) {
        indexes[found] = i;
        active[found++] = request;
      }
    }
    try {
      List<Completion> completions = call.apply(Arrays.copyOf(active, found));
      Status[] statuses = new Status[completions.size()];
      for (int i = 0; i < statuses.length; i++) {
        int index = indexes[completions.get(i).index()];
        statuses[i] = requests[index].finish(completions.get(i).status());
        statuses[i].index = index;
      }
      return statuses;
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }
}
