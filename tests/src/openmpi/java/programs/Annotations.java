package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.Info;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/** Attributes and hints. */
final class Annotations extends Chapter {
  Annotations() throws MPIException {}

  @Override
  void check() throws MPIException {
    attributesAreCopies();
    datatypesHaveAttributesToo();
    theWorldDescribesTheJob();
    infoKeepsItsOrder();
  }

  private void attributesAreCopies() throws MPIException {
    int key = Comm.createKeyval();
    Intracomm comm = world.dup();
    assertThat(comm.getAttr(key)).isNull();
    int[] value = {rank};
    comm.setAttr(key, value);
    value[0] = UNTOUCHED;
    Intracomm copy = comm.dup();
    comm.deleteAttr(key);
    assertThat(comm.getAttr(key)).isNull();
    assertThat(copy.getAttr(key)).isEqualTo(new int[] {rank}).isNotSameAs(copy.getAttr(key));
    assertError(MPI.ERR_ARG, () -> comm.setAttr(key, new Object()), "java.lang.Object");
    assertError(MPI.ERR_KEYVAL, () -> INT.getAttr(key));
    Comm.freeKeyval(key);
    assertError(MPI.ERR_KEYVAL, () -> comm.setAttr(key, 1));
    assertError(MPI.ERR_KEYVAL, () -> comm.getAttr(MPI.KEYVAL_INVALID));
  }

  private void datatypesHaveAttributesToo() throws MPIException {
    int key = Datatype.createKeyval();
    INT.setAttr(key, "whole");
    Datatype copy = INT.dup();
    INT.deleteAttr(key);
    assertThat(INT.getAttr(key)).isNull();
    assertThat(copy.getAttr(key)).isEqualTo("whole");
    Datatype.freeKeyval(key);
    assertError(MPI.ERR_KEYVAL, () -> Datatype.freeKeyval(key));
  }

  private void theWorldDescribesTheJob() throws MPIException {
    assertThat(
            List.of(
                world.getAttr(MPI.TAG_UB),
                world.getAttr(MPI.HOST),
                world.getAttr(MPI.IO),
                world.getAttr(MPI.APPNUM),
                world.getAttr(MPI.LASTUSEDCODE),
                world.getAttr(MPI.WTIME_IS_GLOBAL)))
        .containsExactly(
            Integer.MAX_VALUE,
            -2,
            -1,
            0,
            92,
            world.splitType(Comm.TYPE_SHARED, 0, MPI.INFO_NULL).getSize() == size);
    assertThat((Integer) world.getAttr(MPI.UNIVERSE_SIZE)).isGreaterThanOrEqualTo(size);
    assertError(MPI.ERR_KEYVAL, () -> world.setAttr(MPI.TAG_UB, 1));
    assertThat(keysOf(MPI.INFO_ENV))
        .containsExactly(
            "command", "argv", "maxprocs", "soft", "host", "arch", "wdir", "thread_level");
    assertThat(MPI.INFO_ENV.get("maxprocs")).isEqualTo(String.valueOf(size));
  }

  private void infoKeepsItsOrder() throws MPIException {
    Info info = new Info();
    for (String key : List.of("z", "a", "m", "z")) {
      info.set(key, "after " + info.size());
    }
    Info copy = info.clone();
    info.delete("a");
    assertThat(keysOf(info)).containsExactly("z", "m");
    assertThat(keysOf(copy)).containsExactly("z", "a", "m");
    assertThat(info.get("z")).isEqualTo("after 3");
    assertThat(info.get("a")).isNull();
    assertError(MPI.ERR_INFO_NOKEY, () -> info.delete("a"));
    assertError(MPI.ERR_INFO_KEY, () -> info.set("k".repeat(36), "v"));
    assertError(MPI.ERR_INFO_VALUE, () -> info.set("k", "v".repeat(256)));
    assertError(MPI.ERR_ARG, () -> info.getKey(2));
    Intracomm hinted = world.dupWithInfo(info);
    hinted.setInfo(copy);
    assertThat(keysOf(hinted.getInfo())).containsExactly("z", "m", "a");
    info.free();
    assertThat(List.of(info.isNull(), MPI.INFO_NULL.isNull(), copy.isNull(), MPI.INFO_ENV.isNull()))
        .containsExactly(true, true, false, false);
    assertError(MPI.ERR_INFO, info::dup);
  }

  private static List<String> keysOf(Info info) throws MPIException {
    List<String> keys = new ArrayList<>();
    for (int i = 0; i < info.size(); i++) {
      keys.add(info.getKey(i));
    }
    return keys;
  }
}
