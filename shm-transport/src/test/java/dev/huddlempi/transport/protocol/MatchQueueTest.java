package dev.huddlempi.transport.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.transport.progress.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/**
 * The queue of receives against a plain list, at depths where the index takes over from the scan.
 */
class MatchQueueTest {
  private static final int STEPS = 2000;

  @Property(seed = "1", tries = 60)
  void aMessageFindsTheEarliestMatchingReceive(@ForAll long seed) {
    compareWithList(new MatchQueue.Posted<>(), new Random(seed));
  }

  private record Item(int number, long context, int source, int tag) {
    static Item random(int number, Random random, boolean wild) {
      return new Item(
          number,
          random.nextInt(2),
          wild && random.nextInt(8) == 0 ? Channel.ANY : random.nextInt(5),
          wild && random.nextInt(8) == 0 ? Channel.ANY : random.nextInt(12));
    }

    boolean accepts(Item message) {
      return context == message.context
          && (source == Channel.ANY || source == message.source)
          && (tag == Channel.ANY || tag == message.tag);
    }
  }

  private static void compareWithList(MatchQueue<Item> queue, Random random) {
    List<MatchQueue.Entry<Item>> model = new ArrayList<>();
    for (int step = 0; step < STEPS; step++) {
      boolean filling = step / 250 % 2 == 0;
      if (random.nextInt(10) < (filling ? 7 : 1)) {
        MatchQueue.Entry<Item> entry = new MatchQueue.Entry<>(Item.random(step, random, true));
        entry.set(entry.item.context, entry.item.source, entry.item.tag);
        queue.add(entry);
        model.add(entry);
      } else if (random.nextInt(3) == 0 && !model.isEmpty()) {
        queue.remove(model.remove(random.nextInt(model.size())));
      } else {
        Item key = Item.random(step, random, false);
        Optional<MatchQueue.Entry<Item>> expected =
            model.stream().filter(entry -> entry.item.accepts(key)).findFirst();
        expected.ifPresent(model::remove);
        assertThat(queue.take(key.context, key.source, key.tag))
            .isEqualTo(expected.map(entry -> entry.item).orElse(null));
      }
    }
  }
}
