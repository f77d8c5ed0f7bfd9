"""The twin of Pool.java on mpi4py.futures."""
import sys
import time

from mpi4py.futures import MPICommExecutor


def same(value):
    return value


with MPICommExecutor() as pool:
    if pool is not None:
        tasks = int(sys.argv[2])
        start = time.perf_counter()
        if sys.argv[1] == "submit":
            check = sum(future.result() for future in [pool.submit(same, i) for i in range(tasks)])
        else:
            check = sum(pool.map(same, range(tasks)))
        assert check == tasks * (tasks - 1) // 2
        print(tasks / (time.perf_counter() - start))
