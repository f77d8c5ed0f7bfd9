package dev.huddlempi.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;

/**
 * What the two families of MPI spell differently in their binaries.
 *
 * @param handle the C type of a communicator, a request and their kin
 * @param noStatus MPI_STATUS_IGNORE, which is also MPI_STATUSES_IGNORE
 * @param splitShared MPI_COMM_TYPE_SHARED
 */
record Abi(
    ValueLayout handle,
    long world,
    long byteType,
    long noRequest,
    long noInfo,
    long noStatus,
    int anySource,
    int splitShared) {

  /** Also that of Intel MPI, MVAPICH and Cray MPICH. */
  static final Abi MPICH =
      new Abi(JAVA_INT, 0x4400_0000, 0x4c00_010d, 0x2c00_0000, 0x1c00_0000, 1, -2, 1);

  static final String OPEN_MPI_WORLD = "ompi_mpi_comm_world";

  /** Its handles are the addresses of the library's own objects. */
  static Abi ofOpenMpi(SymbolLookup library) {
    return new Abi(
        JAVA_LONG,
        address(library, OPEN_MPI_WORLD),
        address(library, "ompi_mpi_byte"),
        address(library, "ompi_request_null"),
        address(library, "ompi_mpi_info_null"),
        0,
        -1,
        0);
  }

  private static long address(SymbolLookup library, String name) {
    return library.find(name).orElseThrow().address();
  }
}
