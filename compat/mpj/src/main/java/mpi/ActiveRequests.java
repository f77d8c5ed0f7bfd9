package mpi;

import dev.huddlempi.MpiException;
import java.util.Arrays;
import java.util.List;

/** Implements Waitany, Waitsome and their tests on the active requests of a program's array. */
final class ActiveRequests {
  interface Call {
    List<dev.huddlempi.Request.Completion> on(dev.huddlempi.Request[] active);
  }

  private ActiveRequests() {}

  /**
   * Returns the statuses of the requests that the call completes, each with its index in the
   * program's array.
   */
  static Status[] complete(Request[] requests, Call call) {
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
      List<dev.huddlempi.Request.Completion> completions = call.on(Arrays.copyOf(active, found));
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
