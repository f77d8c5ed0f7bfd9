package dev.huddlempi.trace.format;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The calls that a report counts, under the MPI standard's names in lower case and without "MPI_".
 * They are those that communicate or synchronise, which all three APIs have in common.
 */
public final class CallNames {
  private static final String COLLECTIVES =
      """
      bcast gather gatherv scatter scatterv allgather allgatherv alltoall alltoallv alltoallw reduce
      allreduce reduce_scatter reduce_scatter_block scan exscan neighbor_allgather neighbor_allgatherv
      neighbor_alltoall neighbor_alltoallv
      """;

  // In these lists, a method has the name that it spells apart from case, underscores and the
  // name's prefix. "method=name" gives the name of any other method.
  private static final Map<String, String> OF_COMMUNICATORS =
      table(
          "comm_",
          COLLECTIVES
              + COLLECTIVES.replaceAll("\\w+", "i$0")
              + """
              init init_thread finalize finish=finalize abort barrier ibarrier minloc=allreduce maxloc=allreduce
              send ssend bsend rsend isend issend ibsend irsend send_init ssend_init bsend_init rsend_init
              recv irecv recv_init sendrecv isendrecv sendrecv_replace isendrecv_replace
              probe iprobe mprobe improbe psend_init precv_init ready=pready hasarrived=parrived
              comm_dup clone=comm_dup dupwithinfo=comm_dup comm_idup comm_split comm_split_type
              splitshared=comm_split_type comm_create comm_create_group createfromgroup=comm_create_group
              comm_free close=comm_free comm_disconnect comm_spawn spawnmultiple=comm_spawn comm_accept
              comm_connect createintercomm=intercomm_create merge=intercomm_merge createcart=cart_create
              sub=cart_sub creategraph=graph_create createdistgraph=dist_graph_create
              createdistgraphadjacent=dist_graph_create_adjacent
              """);

  private static final Map<String, String> OF_MESSAGES =
      table("", "mprobe improbe mrecv imrecv recv=mrecv irecv=imrecv");

  private static final Map<String, String> OF_REQUESTS =
      table(
          "",
          """
          wait waitfor=wait get=wait waitall waitany waitsome await=wait awaitall=waitall awaitany=waitany
          awaitsome=waitsome test testall testany testsome start startall cancel
          """);

  private static final Map<String, String> OF_WINDOWS =
      table(
          "win_",
          """
          put get accumulate get_accumulate rput rget raccumulate rget_accumulate fetch_and_op
          compare_and_swap win_create win_allocate win_allocate_shared dynamic=win_create_dynamic win_fence
          lastfence=win_fence win_lock lockshared=win_lock win_unlock win_lock_all win_unlock_all win_flush
          flushlocal=win_flush win_flush_all flushlocalall=win_flush_all win_sync win_post win_start
          win_complete await=win_wait waitfor=win_wait win_test win_free close=win_free
          """);

  private static final Pattern OF_FILES =
      Pattern.compile("i?(read|write)(at)?(all|shared|ordered)?(begin)?|open|close|sync");
  private static final Set<String> DATA_COLLECTIVES = Set.of(COLLECTIVES.strip().split("\\s+"));

  private CallNames() {}

  private static Map<String, String> table(String prefix, String words) {
    Map<String, String> names = new HashMap<>();
    for (String word : words.strip().split("\\s+", -1)) {
      String[] sides = word.split("=", -1);
      names.put(spelling(sides[0].replaceFirst("^" + prefix, "")), sides[sides.length - 1]);
    }
    return names;
  }

  private static String spelling(String method) {
    return method.replace("_", "").toLowerCase(Locale.ROOT);
  }

  /** The name of a method of an API's class, or empty if its calls are not counted. */
  public static String of(String simpleClassName, String method) {
    String word = spelling(method);
    return switch (simpleClassName) {
      case "Request", "Prequest", "Plan", "Pending" ->
          // Open MPI's waitAllStatus is waitAll with a result, but its getStatus is no get.
          OF_REQUESTS.getOrDefault(word.replaceFirst("(?<!get)status$", ""), "");
      case "Message" -> OF_MESSAGES.getOrDefault(word, "");
      case "Win", "Window" -> OF_WINDOWS.getOrDefault(word, "");
      case "File", "MpiFile", "FileTransfers" -> ofFile(word);
      case "Neighbors" -> OF_COMMUNICATORS.getOrDefault("neighbor" + word, "");
      case "Port" -> "";
      default -> OF_COMMUNICATORS.getOrDefault(word, "");
    };
  }

  private static String ofFile(String word) {
    return OF_FILES.matcher(word).matches()
        ? "file_" + word.replaceAll("at|all|shared|ordered|begin", "_$0")
        : "";
  }

  /** The name of the nonblocking form of a collective or of a file access. */
  public static String nonblocking(String name) {
    return name.startsWith("file_") ? name.replace("file_", "file_i") : "i" + name;
  }

  public static String persistent(String name) {
    return name + "_init";
  }

  /** Whether a call is a collective, blocking or not, that moves the program's data. */
  public static boolean isDataCollective(String name) {
    return DATA_COLLECTIVES.contains(name.startsWith("i") ? name.substring(1) : name);
  }
}
