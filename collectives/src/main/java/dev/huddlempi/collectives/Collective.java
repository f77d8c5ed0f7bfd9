package dev.huddlempi.collectives;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One call of a collective, with its algorithm chosen.
 *
 * @param onBoard a faster way for a blocking call, if there is one; all ranks agree on that
 */
public record Collective(
    long signature, Consumer<Steps> onMessages, @Nullable Consumer<Board> onBoard) {
  Collective(long signature, Consumer<Steps> onMessages) {
    this(signature, onMessages, null);
  }
}
