package dev.huddlempi.tests.explore;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Runs one of several {@link RandomProgram}s, and appends its outcome to a file. The arguments are
 * that file and the seeds. Which seed runs is itself a choice, so one search covers them all.
 */
final class Interpreter {
  private static final int NOTHING = -1;

  private final Comm world;
  private final Window counter;
  private final List<Request> requests = new ArrayList<>();
  private final List<Integer> requestIds = new ArrayList<>();

  /** What each call has learnt, by its id as in {@link BruteForce}. */
  private final int[] learnt = new int[100 * RandomProgram.RANKS];

  private Interpreter(Comm world, Window counter) {
    this.world = world;
    this.counter = counter;
    Arrays.fill(learnt, NOTHING);
  }

  public static void main(String[] args) throws IOException {
    Comm world = Mpi.init();
    long seed =
        Long.parseLong(args[1 + world.bcast(world.rank() == 0 ? choose(args.length - 1) : 0, 0)]);
    try (Window counter = Window.allocate(world, 1, Datatype.INT)) {
      Interpreter interpreter = new Interpreter(world, counter);
      List<RandomProgram.Call> calls = RandomProgram.of(seed).calls().get(world.rank());
      for (int i = 0; i < calls.size(); i++) {
        interpreter.make(calls.get(i), 100 * world.rank() + i);
      }
      String outcome = interpreter.gatherOutcome();
      if (world.rank() == 0) {
        Files.writeString(Path.of(args[0]), seed + " " + outcome + "\n", CREATE, APPEND);
      }
    }
    Mpi.finish();
  }

  private static int choose(int count) {
    Request[] complete = new Request[count];
    Arrays.setAll(complete, i -> Mpi.self().irecv(Buf.EMPTY, Mpi.PROC_NULL, 0));
    int chosen = Request.awaitAny(complete).orElseThrow().index();
    Request.awaitAll(complete);
    return chosen;
  }

  private void make(RandomProgram.Call call, int id) {
    int tag = call.tag() == RandomProgram.ANY ? Mpi.ANY_TAG : call.tag();
    Buf answer = Buf.of(learnt).slice(id, 1);
    switch (call.kind()) {
      case SEND -> world.send(Buf.of(new int[] {id}), call.peer(), tag);
      case ISEND -> start(world.isend(Buf.of(new int[] {id}), call.peer(), tag), id);
      case RECV -> world.recv(answer, call.peer(), tag);
      case IRECV -> start(world.irecv(answer, call.peer(), tag), id);
      case PROBE -> learnt[id] = world.probe(call.peer(), tag).source();
      case WAIT_ANY ->
          Request.awaitAny(requests.toArray(new Request[0]))
              .ifPresent(done -> learnt[id] = requestIds.get(done.index()));
      case WAIT_ALL -> Request.awaitAll(requests);
      case BARRIER -> world.barrier();
      case READ -> {
        counter.lockShared(0);
        counter.get(answer, Target.at(0, 0));
        counter.unlock(0);
      }
      case INCREMENT -> {
        counter.lock(0);
        counter.get(answer, Target.at(0, 0));
        counter.flush(0);
        counter.put(Buf.of(new int[] {learnt[id] + 1}), Target.at(0, 0));
        counter.unlock(0);
      }
    }
  }

  private void start(Request request, int id) {
    requests.add(request);
    requestIds.add(id);
  }

  private String gatherOutcome() {
    world.allreduce(Buf.IN_PLACE, Buf.of(learnt), Op.MAX);
    Map<Integer, Integer> outcome = new TreeMap<>();
    for (int id = 0; id < learnt.length; id++) {
      if (learnt[id] != NOTHING) {
        outcome.put(id, learnt[id]);
      }
    }
    return outcome.toString();
  }
}
