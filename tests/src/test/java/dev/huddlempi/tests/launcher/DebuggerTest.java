package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.IntegerValue;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.RunningJob;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A debugger stops ranks at a breakpoint, for longer than it takes to find a deadlock. */
class DebuggerTest {
  private static final long PAUSE_MILLIS = 1_500;

  static final class Sum {
    private Sum() {}

    public static void main(String[] args) {
      Mpi.run(world -> System.out.println("sum " + world.allreduce(share(world.rank()), Op.SUM)));
    }

    static int share(int rank) {
      return rank;
    }
  }

  @Test
  void oneRankWaitsForTheDebugger() throws Exception {
    assertThat(ranksStopped(Launch.of(Sum.class))).containsExactly(2);
  }

  @Test
  void oneDebuggerStopsEveryRankThatIsAThread() throws Exception {
    assertThat(ranksStopped(Launch.of(Sum.class).options("--threads")))
        .containsExactlyInAnyOrder(0, 1, 2, 3);
  }

  @Test
  void aRankOutsideTheJobIsRefused() {
    Launch.of(Sum.class)
        .ranks(4)
        .options("--debug", 4)
        .run()
        .assertFailure(2, "the ranks are 0 to 3");
  }

  private static List<Integer> ranksStopped(Launch launch) throws Exception {
    try (RunningJob job = launch.ranks(4).options("--debug", 2, "--debug-port", 0).start()) {
      String listening = job.awaitOutput(output -> output.contains("\n")).strip();
      List<Integer> stopped = debug(attach(listening.substring(listening.lastIndexOf(' ') + 1)));
      job.finishInput(new byte[0]);

      assertThat(job.await().assertFailure(0, "for a debugger").lines())
          .filteredOn("sum 6"::equals)
          .hasSize(4);
      return stopped;
    }
  }

  private static VirtualMachine attach(String port) throws Exception {
    AttachingConnector connector =
        Bootstrap.virtualMachineManager().attachingConnectors().stream()
            .filter(candidate -> candidate.transport().name().equals("dt_socket"))
            .findFirst()
            .orElseThrow();
    var arguments = connector.defaultArguments();
    arguments.get("hostname").setValue("127.0.0.1");
    arguments.get("port").setValue(port);
    return connector.attach(arguments);
  }

  /** Stops only the thread, so that the rank's progress thread goes on answering the launcher. */
  private static List<Integer> debug(VirtualMachine jvm) throws Exception {
    ClassPrepareRequest loading = jvm.eventRequestManager().createClassPrepareRequest();
    loading.addClassFilter(Sum.class.getName());
    loading.enable();
    List<Integer> stopped = new ArrayList<>();
    while (true) {
      EventSet events = jvm.eventQueue().remove();
      for (Event event : events) {
        if (event instanceof VMDisconnectEvent) {
          return stopped;
        } else if (event instanceof ClassPrepareEvent loaded) {
          BreakpointRequest breakpoint =
              jvm.eventRequestManager()
                  .createBreakpointRequest(
                      loaded.referenceType().methodsByName("share").get(0).location());
          breakpoint.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
          breakpoint.enable();
        } else if (event instanceof BreakpointEvent hit) {
          int rank = ((IntegerValue) hit.thread().frame(0).getArgumentValues().get(0)).value();
          stopped.add(rank);
          Thread.sleep(rank == 2 ? PAUSE_MILLIS : 0);
        }
      }
      if (events.suspendPolicy() != EventRequest.SUSPEND_NONE) {
        events.resume();
      }
    }
  }
}
