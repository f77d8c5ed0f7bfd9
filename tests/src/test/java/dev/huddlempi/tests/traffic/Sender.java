package dev.huddlempi.tests.traffic;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import dev.huddlempi.tests.traffic.Script.Letter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** Sends this rank's letters in the script's order. */
final class Sender {
  private final Comm comm;
  private final List<Request> underWay = new ArrayList<>();

  Sender(Comm comm) {
    this.comm = comm;
  }

  void play(List<Letter> script) {
    Iterator<Letter> mine =
        script.stream().filter(letter -> letter.from() == comm.rank()).iterator();
    while (mine.hasNext()) {
      Letter letter = mine.next();
      byte[] data = new byte[letter.bytes()];
      letter.writeTo(data);
      switch (letter.form()) {
        case BLOCKING -> {
          send(letter, Buf.of(data));
          Arrays.fill(data, (byte) 0);
        }
        case NONBLOCKING -> underWay.add(start(letter, Buf.of(data)));
        case PERSISTENT -> underWay.add(plan(letter, Buf.of(data)).start());
        case TO_BE_RESTARTED -> {
          Plan plan = plan(letter, Buf.of(data));
          plan.start().await();
          mine.next().writeTo(data);
          underWay.add(plan.start());
        }
      }
      if (letter.number() % 16 == 0) {
        underWay.removeIf(request -> request.test().isPresent());
      }
    }
    Request.awaitAll(underWay);
  }

  private void send(Letter letter, Buf buf) {
    switch (letter.mode()) {
      case STANDARD -> comm.send(buf, letter.to(), letter.tag());
      case SYNCHRONOUS -> comm.ssend(buf, letter.to(), letter.tag());
      case BUFFERED -> comm.bsend(buf, letter.to(), letter.tag());
      case READY -> comm.rsend(buf, letter.to(), letter.tag());
    }
  }

  private Request start(Letter letter, Buf buf) {
    return switch (letter.mode()) {
      case STANDARD -> comm.isend(buf, letter.to(), letter.tag());
      case SYNCHRONOUS -> comm.issend(buf, letter.to(), letter.tag());
      case BUFFERED -> comm.ibsend(buf, letter.to(), letter.tag());
      case READY -> comm.irsend(buf, letter.to(), letter.tag());
    };
  }

  private Plan plan(Letter letter, Buf buf) {
    return switch (letter.mode()) {
      case STANDARD -> comm.sendInit(buf, letter.to(), letter.tag());
      case SYNCHRONOUS -> comm.ssendInit(buf, letter.to(), letter.tag());
      case BUFFERED -> comm.bsendInit(buf, letter.to(), letter.tag());
      case READY -> comm.rsendInit(buf, letter.to(), letter.tag());
    };
  }
}
