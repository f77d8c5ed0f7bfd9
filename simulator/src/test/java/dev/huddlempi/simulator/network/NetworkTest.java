package dev.huddlempi.simulator.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.huddlempi.launcher.LaunchException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
  private static final int RANKS = 4;
  private static final double LATENCY = 7;

  /** The model's time step, in which a link moves this many bytes too. */
  private static final double TICK = 0.01;

  private record Sent(int from, int to, int bytes, double time) {}

  @Property(tries = 50, seed = "1")
  void arrivalsEqualThoseOfAModelThatMovesBytesInTinySteps(@ForAll long seed) {
    Random random = new Random(seed);
    Network network = new Network(new Cluster(LATENCY, 1, 1, 0), RANKS);
    List<Sent> sent = new ArrayList<>();
    for (double time = 0; sent.size() < 12; time += random.nextInt(20)) {
      int from = random.nextInt(RANKS);
      Sent message =
          new Sent(from, (from + 1 + random.nextInt(RANKS - 1)) % RANKS, random.nextInt(60), time);
      network.send(message.from, message.to, sent.size(), message.bytes, time);
      sent.add(message);
    }
    double[] arrivals = new double[sent.size()];
    while (Double.isFinite(network.nextTime())) {
      Network.Arrival arrival = network.advance();
      if (arrival != null) {
        arrivals[arrival.delivery().id()] = arrival.delivery().time();
      }
    }

    assertThat(arrivals).containsExactly(stepThrough(sent), within(0.5));
  }

  private static double[] stepThrough(List<Sent> sent) {
    double[] arrivals = new double[sent.size()];
    double[] moved = new double[sent.size()];
    for (double now = 0; now < 1000; now += TICK) {
      List<Integer> flowing = new ArrayList<>();
      for (int i = 0; i < sent.size(); i++) {
        Sent message = sent.get(i);
        if (arrivals[i] == 0
            && message.time + LATENCY <= now
            && flowing.stream()
                .map(sent::get)
                .noneMatch(other -> other.from == message.from && other.to == message.to)) {
          flowing.add(i);
        }
      }
      for (int i : flowing) {
        long out =
            flowing.stream().filter(other -> sent.get(other).from == sent.get(i).from).count();
        long in = flowing.stream().filter(other -> sent.get(other).to == sent.get(i).to).count();
        moved[i] += TICK / Math.max(out, in);
        arrivals[i] = moved[i] >= sent.get(i).bytes ? now : 0;
      }
    }
    return arrivals;
  }

  @Test
  void settingsChangeAPreset() throws LaunchException {
    assertThat(Cluster.parse("Ethernet, cores=8,cpu=.5"))
        .isEqualTo(new Cluster(50_000, 0.125, 8, 0.5));
    assertThat(Cluster.parse("latency=1.5\u00b5s,bandwidth=8 Gbit/s"))
        .isEqualTo(new Cluster(1_500, 1, 1, 1));
    assertThat(Cluster.parse("infiniband,latency=0").latency()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "wifi",
        "latency=50",
        "latency=-1us",
        "latency=1e99s",
        "bandwidth=0MB/s",
        "bandwidth=10Gb/s",
        "cores=0",
        "cores=1.5",
        "cpu=NaN",
        "cpu"
      })
  void aBadSettingIsNamedWithAnExample(String setting) {
    assertThatThrownBy(() -> Cluster.parse(setting))
        .isInstanceOf(LaunchException.class)
        .hasMessageContaining("'" + setting + "'")
        .hasMessageMatching(".*Give .*=\\d.*");
  }
}
