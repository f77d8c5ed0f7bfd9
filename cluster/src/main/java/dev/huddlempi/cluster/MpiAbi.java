package dev.huddlempi.cluster;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;

/**
 * The handles and constants that differ between the ABIs of Open MPI, MPICH and the standard.
 *
 * @param handle the C type of a handle, such as a communicator or a request
 * @param noStatus MPI_STATUS_IGNORE, which is also MPI_STATUSES_IGNORE
 * @param splitShared MPI_COMM_TYPE_SHARED
 */
record MpiAbi(
    ValueLayout handle,
    long world,
    long byteType,
    long noRequest,
    long noInfo,
    long noStatus,
    int anySource,
    int splitShared,
    int threadSerialized) {

  /** MPICH's ABI, which Intel MPI, MVAPICH and Cray MPICH share. */
  static final MpiAbi MPICH =
      new MpiAbi(JAVA_INT, 0x4400_0000, 0x4c00_010d, 0x2c00_0000, 0x1c00_0000, 1, -2, 1, 2);

  /** Version 1 of the ABI that the MPI 5 standard defines. Its handles are small pointers. */
  static final MpiAbi STANDARD =
      new MpiAbi(JAVA_LONG, 0x101, 0x247, 0x180, 0x130, 0, -1, 221, 2048);

  static final String OPEN_MPI_WORLD = "ompi_mpi_comm_world";

  /** Open MPI's handles are the addresses of objects in the library. */
  static MpiAbi ofOpenMpi(SymbolLookup library) {
    return new MpiAbi(
        JAVA_LONG,
        address(library, OPEN_MPI_WORLD),
        address(library, "ompi_mpi_byte"),
        address(library, "ompi_request_null"),
        address(library, "ompi_mpi_info_null"),
        0,
        -1,
        0,
        2);
  }

  private static long address(SymbolLookup library, String name) {
    return library.find(name).orElseThrow().address();
  }
}
