/* Prints the seconds that one pattern takes. Patterns.java is the same program in Java. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BYTES = 50000, LARGE_BYTES = 1000000 };
static char data[LARGE_BYTES], other[BYTES];
static int rank, size;

static void send_to(int count, int to, int tag) { MPI_Send(data, count, MPI_BYTE, to, tag, MPI_COMM_WORLD); }

static MPI_Status receive(int from) {
  MPI_Status status;
  MPI_Recv(data, LARGE_BYTES, MPI_BYTE, from, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
  return status;
}

static void ping_pong(void) {
  for (int turn = 0; turn < 200 && rank < 2; turn++) {
    if (turn % 2 == rank) send_to(BYTES, 1 - rank, 0);
    else receive(1 - rank);
  }
}

static void ring(void) {
  for (int lap = 0; lap < 20; lap++) {
    if (rank > 0) receive(rank - 1);
    send_to(BYTES, (rank + 1) % size, 0);
    if (rank == 0) receive(size - 1);
  }
}

static void flat(void) {
  for (int to = 1; to < size && rank == 0; to++) send_to(LARGE_BYTES, to, 0);
  if (rank > 0) receive(0);
}

static void tree(void) {
  for (int reached = 1; reached < size; reached *= 2) {
    if (rank < reached && rank + reached < size) send_to(LARGE_BYTES, rank + reached, 0);
    else if (rank >= reached && rank < 2 * reached) receive(rank - reached);
  }
}

static void stencil(void) {
  int right = (rank + 1) % size, left = (rank + size - 1) % size;
  for (int step = 0; step < 50; step++) {
    MPI_Sendrecv(data, BYTES, MPI_BYTE, right, 0, other, BYTES, MPI_BYTE, left, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(data, BYTES, MPI_BYTE, left, 1, other, BYTES, MPI_BYTE, right, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    usleep(1000);
  }
}

/* A task's tag is its milliseconds of work, and 0 ends a worker. */
static void farm(void) {
  for (int task = 0; rank == 0 && task < 200 + size - 1; task++) {
    int worker = receive(MPI_ANY_SOURCE).MPI_SOURCE;
    send_to(task < 200 ? BYTES : 0, worker, task < 200 ? 1 + task * 7 % 10 : 0);
  }
  for (int work = rank; work > 0;) {
    send_to(8, 0, 0);
    work = receive(0).MPI_TAG;
    usleep(1000 * work);
  }
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  double start = MPI_Wtime();
  if (!strcmp(argv[1], "pingpong")) ping_pong();
  else if (!strcmp(argv[1], "ring")) ring();
  else if (!strcmp(argv[1], "flat")) flat();
  else if (!strcmp(argv[1], "tree")) tree();
  else if (!strcmp(argv[1], "stencil")) stencil();
  else farm();
  double seconds = MPI_Wtime() - start;
  sleep(10);
  MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  if (rank == 0) printf("%.9f\n", seconds);
  MPI_Finalize();
  return 0;
}
