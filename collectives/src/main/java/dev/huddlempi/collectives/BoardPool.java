package dev.huddlempi.collectives;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.spi.BoardEntry;
import org.jspecify.annotations.Nullable;

/** The board entries of one rank. Each rank hands out its own, so none is ever contended for. */
public final class BoardPool {
  private static final int NONE = -1;
  private static final int OFFER_LONGS = 2;

  private final boolean[] taken;
  private final @Nullable Board[] boards;

  public BoardPool(int entries) {
    taken = new boolean[entries];
    boards = new Board[entries];
  }

  /** Collective: gives every member a board, or, if one of them has no entry to offer, none. */
  @Nullable Board open(Team team, int sequence, long signature) {
    Channel channel = team.channel();
    int mine = take();
    long[] offers = new long[OFFER_LONGS * team.size()];
    offers[OFFER_LONGS * team.self()] = mine;
    if (mine != NONE) {
      offers[OFFER_LONGS * team.self() + 1] =
          requireNonNull(channel.link(team.self()).boardEntry(mine)).lastRound();
    }
    Board board = null;
    try {
      new ImmediateSteps(team, sequence, signature).perform(share(signature, Regions.of(offers)));
      board = assemble(team, offers);
      return board;
    } finally {
      settle(mine, board);
    }
  }

  private static Collective share(long signature, Region offers) {
    return new Collective(signature, false) {
      @Override
      void onMessages(Steps steps) {
        Region[] blocks = Slices.equal(offers, steps.size());
        if (steps.self() == 0) {
          DirectExchange.receiveAll(steps, null, Inbox.of(blocks));
        } else {
          steps.send(blocks[steps.self()], 0);
        }
        steps.awaitAll();
        TreeBroadcast.run(steps, offers, 0);
      }
    };
  }

  private static @Nullable Board assemble(Team team, long[] offers) {
    Channel channel = team.channel();
    BoardEntry[] entries = new BoardEntry[channel.size()];
    long[] firstRounds = new long[entries.length];
    for (int member = 0; member < entries.length; member++) {
      int index = (int) offers[OFFER_LONGS * member];
      BoardEntry entry = index == NONE ? null : channel.link(member).boardEntry(index);
      if (entry == null) {
        return null;
      }
      entries[member] = entry;
      firstRounds[member] = offers[OFFER_LONGS * member + 1];
    }
    return new Board(team, entries, firstRounds);
  }

  private synchronized int take() {
    for (int index = 0; index < taken.length; index++) {
      Board board = boards[index];
      if (!taken[index] || (board != null && board.isDeserted())) {
        taken[index] = true;
        boards[index] = null;
        return index;
      }
    }
    return NONE;
  }

  private synchronized void settle(int index, @Nullable Board board) {
    if (index != NONE) {
      taken[index] = board != null;
      boards[index] = board;
    }
  }
}
