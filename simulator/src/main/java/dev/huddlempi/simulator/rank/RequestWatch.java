package dev.huddlempi.simulator.rank;

import dev.huddlempi.simulator.protocol.Event;
import dev.huddlempi.simulator.protocol.RankControl;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.WaitCondition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Follows the requests among which the program has had a choice. When one completes that a choice
 * had lacked, the coordinator has to work out whether it could have completed in time.
 */
final class RequestWatch {
  /** Each request's place in the order in which the program has first offered them. */
  private final Map<WaitCondition, Integer> ages = new HashMap<>();

  private final Map<WaitCondition, List<Long>> lackedBy = new LinkedHashMap<>();

  /** The indexes of the complete requests. The oldest comes first, so that none starves. */
  List<Integer> complete(List<@Nullable WaitCondition> requests) {
    List<Integer> indexes = new ArrayList<>();
    for (int i = 0; i < requests.size(); i++) {
      WaitCondition request = requests.get(i);
      if (request != null) {
        ages.putIfAbsent(request, ages.size());
        if (request.isMet()) {
          indexes.add(i);
        }
      }
    }
    indexes.sort(Comparator.comparingInt(index -> ages.getOrDefault(requests.get(index), 0)));
    return indexes;
  }

  /** The choice with this number has been decided without those requests that are incomplete. */
  void watch(long choice, List<@Nullable WaitCondition> requests) {
    for (WaitCondition request : requests) {
      if (request instanceof Operation && !request.isMet()) {
        lackedBy.computeIfAbsent(request, first -> new ArrayList<>()).add(choice);
      }
    }
  }

  /** {@code receiveNumber} gives the number of a request that is a receive, and else 0. */
  void reportCompleted(ToLongFunction<WaitCondition> receiveNumber) {
    for (var watched = lackedBy.entrySet().iterator(); watched.hasNext(); ) {
      Map.Entry<WaitCondition, List<Long>> entry = watched.next();
      if (entry.getKey() instanceof Operation request && request.isMet()) {
        for (long choice : request.wasCancelled() ? List.<Long>of() : entry.getValue()) {
          RankControl.tell(Event.Type.COMPLETED, choice, receiveNumber.applyAsLong(request));
        }
        watched.remove();
      }
    }
  }
}
