package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Doorbell;
import dev.huddlempi.transport.link.Link;

/**
 * Puts ranks that share a core in the order in which their messages flow.
 *
 * <p>A scheduler rotates yielding ranks in a fixed, arbitrary order, so most of them get their turn
 * just before the rank that they wait for. A rank that is woken, though, runs right after its waker
 * and keeps that place. So a rank whose turn comes too early waits for the other cores; and if a
 * rank idles there too, the order is wrong, and it dozes until its message wakes it. Regular
 * traffic soon needs no more dozing, and other traffic goes back to plain yielding.
 */
final class Turns {
  /** A longer message takes more time to copy than to wait for. */
  static final int SHORT_BYTES = 4 * 1024;

  /** After so short a yield nobody else wants the core, and an idle one is slow to wake. */
  private static final long ALONE_NANOS = 3_000;

  /** A longer round means that ranks compute, and then their order matters little. */
  private static final long BRISK_ROUND_NANOS = 500_000;

  /** Outlasts most visits of other threads to the other cores. */
  private static final long PATIENCE_NANOS = 300_000;

  /** A few switches of a core: by then a message that was on its way has come. */
  private static final long JOINT_IDLING_NANOS = 8_000;

  /** A rank that idles says so more often than this, and any store shows up within it. */
  private static final long BEAT_NANOS = 2_000;

  private static final int TRIAL_TURNS = 512;
  private static final int MOST_DOZES_PER_TRIAL = 3 * TRIAL_TURNS / 4;
  private static final int TURNS_BETWEEN_TRIALS = 64 * TRIAL_TURNS;

  /**
   * A virtual core that has idled can take this long to come back, and then dozing does not pay.
   */
  private static final long SLOW_DOZE_NANOS = 10_000_000;

  private static final int TURNS_AFTER_SLOW_DOZE = TRIAL_TURNS / 2;

  private final Doorbell doorbell;
  private final Ownership ownership;

  /** Counts through a trial; negative between trials. */
  private long turns;

  private int dozes;

  Turns(Doorbell doorbell, Ownership ownership) {
    this.doorbell = doorbell;
    this.ownership = ownership;
  }

  /** Called by the endpoint's owner, back from the first yield of a wait for a link's frame. */
  void take(Peer peer, long yieldedAt) {
    Link link = peer.link;
    if (++turns > 0 && !link.hasInput() && isOutOfPlace(link, yieldedAt)) {
      doze(peer);
    }
  }

  private boolean isOutOfPlace(Link link, long yieldedAt) {
    long began = System.nanoTime();
    long round = began - yieldedAt;
    if (joinsPause() || round < ALONE_NANOS || round > BRISK_ROUND_NANOS) {
      return false;
    }

    long jointSince = began;
    long lastBeat = began;
    while (!link.hasInput() && !ownership.isContended()) {
      long now = System.nanoTime();
      if (doorbell.swapIdler()) {
        jointSince = now - lastBeat > BEAT_NANOS ? now : jointSince;
        lastBeat = now;
      }
      if (lastBeat - jointSince > JOINT_IDLING_NANOS || now - began > PATIENCE_NANOS) {
        return true;
      }
      Thread.onSpinWait();
    }
    return false;
  }

  private void doze(Peer peer) {
    if (turns > TRIAL_TURNS) {
      turns = 0;
      dozes = 0;
    }
    if (++dozes > MOST_DOZES_PER_TRIAL || !doorbell.canDoze()) {
      callPause(TURNS_BETWEEN_TRIALS);
      return;
    }
    long began = System.nanoTime();
    dozeUnless(peer);
    if (System.nanoTime() - began > SLOW_DOZE_NANOS) {
      callPause(TURNS_AFTER_SLOW_DOZE);
    }
  }

  /** All ranks pause together, since an order that only some keep is worse than none. */
  private void callPause(int forTurns) {
    if (!joinsPause()) {
      doorbell.callPause(forTurns);
      joinsPause();
    }
  }

  private boolean joinsPause() {
    int forTurns = doorbell.newPause();
    if (forTurns > 0) {
      turns = -forTurns;
      dozes = 0;
    }
    return forTurns > 0;
  }

  /**
   * Sleeps until a frame comes or a peer rings, unless there is news by the time the bell is armed.
   */
  void dozeUnless(Goal news) {
    doorbell.armForDoze();
    // Senders read the bell without a fence, so a frame sent just now has not rung it.
    long settled = System.nanoTime() + BEAT_NANOS;
    while (System.nanoTime() < settled) {
      Thread.onSpinWait();
    }
    if (!news.isMet() && !ownership.isContended()) {
      doorbell.doze();
    }
    doorbell.disarm();
  }
}
