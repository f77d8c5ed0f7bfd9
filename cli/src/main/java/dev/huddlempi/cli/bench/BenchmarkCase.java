package dev.huddlempi.cli.bench;

/** What {@code huddle bench} measures. The comparison with native MPI uses the same names. */
public enum BenchmarkCase {
  PINGPONG_8B("pingpong-8B", 8, 2),
  PINGPONG_1KIB("pingpong-1KiB", 1 << 10, 2),
  PINGPONG_64KIB("pingpong-64KiB", 64 << 10, 2),
  PINGPONG_1MIB("pingpong-1MiB", 1 << 20, 2),
  PINGPONG_16MIB("pingpong-16MiB", 16 << 20, 2),
  STRIDED("strided-8KiB", 8 << 10, 2),
  BURST("burst-8B", 8, 64),
  RING("ring-8B", 8, 1),
  BARRIER("barrier", 0, 1),
  ALLREDUCE_8B("allreduce-8B", 8, 1),
  ALLREDUCE_1MIB("allreduce-1MiB", 1 << 20, 1),
  BCAST("bcast-1MiB", 1 << 20, 1),
  ALLTOALL("alltoall-1KiB", 1 << 10, 1),
  PUT_8B("rma-put-8B", 8, 1),
  PUT_64KIB("rma-put-64KiB", 64 << 10, 1),
  FETCH_ADD("rma-fetch-add", 8, 1);

  final int bytes;

  /** How many operations one repetition counts as. */
  final int operations;

  private final String title;

  BenchmarkCase(String title, int bytes, int operations) {
    this.title = title;
    this.bytes = bytes;
    this.operations = operations;
  }

  @Override
  public String toString() {
    return title;
  }
}
