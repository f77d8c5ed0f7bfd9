package dev.huddlempi.tests.harness;

import java.util.ArrayList;
import java.util.List;

/**
 * Debian's two MPIs, each held to TCP on loopback, so that no shared memory carries a message.
 * MPICH takes each rank for a host of its own.
 */
public enum NativeMpi {
  MPICH(
      "mpiexec.mpich -hosts 127.0.0.1 -iface lo -genv UCX_TLS tcp,self"
          + " -genv UCX_NET_DEVICES lo"),
  OPEN_MPI(
      "mpiexec.openmpi --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl tcp,self"
          + " --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo");

  private final String launcher;

  NativeMpi(String launcher) {
    this.launcher = launcher;
  }

  List<String> launcher(int ranks) {
    List<String> words = new ArrayList<>(List.of(launcher.split(" ")));
    words.addAll(List.of("-n", Integer.toString(ranks)));
    return words;
  }
}
