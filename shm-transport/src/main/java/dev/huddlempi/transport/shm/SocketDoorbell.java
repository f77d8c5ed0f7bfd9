package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.link.Doorbell;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The listening side of a {@link Bell}. The helper thread opens it, off the rank's start path. */
final class SocketDoorbell implements Doorbell {
  /** Without a socket nothing rings, so waits are cut to this. */
  private static final long DEAF_WAIT_NANOS = 1_000_000;

  /** Opening a socket loads a hundred classes, which a rank that seldom sleeps is spared. */
  private static final int POLLS_BEFORE_LISTENING = 1000;

  private final Bell bell;
  private final CoreDistance distance;
  private final Naps naps;
  private final ByteBuffer noise = ByteBuffer.allocate(256);
  private volatile @Nullable Selector selector;
  private volatile boolean deaf;
  private volatile boolean silent;
  private volatile boolean dozing;
  private volatile boolean armed;
  private volatile @Nullable Thread napping;
  private int polls;
  private long pause;

  SocketDoorbell(JobSegment segment, int rank) {
    bell = new Bell(segment, rank);
    distance = new CoreDistance(segment, rank);
    naps = new Naps(segment, rank);
  }

  @Override
  public void arm(boolean wantsRoom) {
    bell.set(wantsRoom ? Bell.ARMED | Bell.WANTS_ROOM : Bell.ARMED);
    armed = true;
    LockSupport.unpark(napping);
  }

  @Override
  public boolean swapIdler() {
    return bell.swapIdler();
  }

  @Override
  public void callPause(int turns) {
    long number = (bell.pause() >>> Integer.SIZE) + 1;
    bell.setPause(number << Integer.SIZE | turns);
  }

  @Override
  public int newPause() {
    long known = pause;
    pause = bell.pause();
    return pause == known ? 0 : (int) pause;
  }

  @Override
  public boolean canDoze() {
    return !silent && bell.fifo().open() != null;
  }

  @Override
  public void armForDoze() {
    dozing = true;
    bell.set(Bell.ARMED | Bell.WANTS_ROOM | Bell.DOZING);
  }

  @Override
  public void doze() {
    bell.setResting(true);
    bell.fifo().await();
    bell.setResting(false);
  }

  @Override
  public void seekNearerCore() {
    // Threads that wait at a board do so without owning the endpoint.
    synchronized (naps) {
      if (naps.accept()) {
        while (naps.lasts()) {
          doze();
        }
      } else if (distance.isNapDue() && canDoze()) {
        naps.offer();
      }
    }
  }

  @Override
  public void rouse() {
    if (dozing || naps.isNapper()) {
      bell.fifo().ring();
    }
  }

  @Override
  public void disarm() {
    dozing = false;
    armed = false;
    bell.set(0);
  }

  @Override
  public void setResting(boolean resting) {
    bell.setResting(resting);
  }

  @Override
  public void expectUrging() {
    polls = POLLS_BEFORE_LISTENING;
  }

  @Override
  public boolean await(long millis) {
    // An interrupt would turn every later wait into a spin.
    Thread.interrupted();
    if (deaf) {
      LockSupport.parkNanos(DEAF_WAIT_NANOS);
      return false;
    }
    if (polls < POLLS_BEFORE_LISTENING) {
      return awaitWithoutSocket(millis);
    }

    try {
      Selector listening = selector;
      if (listening == null) {
        listen();
        return true;
      }
      return listening.select(millis) > 0 && answer(listening);
    } catch (IOException noSocket) {
      // The job's path may be too long for a socket, or its file system may have none.
      deaf = true;
      return true;
    }
  }

  /** Polls the bell's word while it is armed, since whoever rings clears that. */
  private boolean awaitWithoutSocket(long millis) {
    napping = Thread.currentThread();
    if (!armed) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
    napping = null;
    if (!armed) {
      return false;
    }
    polls++;
    LockSupport.parkNanos(DEAF_WAIT_NANOS);
    return armed && bell.isClear();
  }

  /** Once the bell is silent, the job's directory may be on its way out. */
  private synchronized void listen() throws IOException {
    if (silent) {
      return;
    }
    Selector opened = Selector.open();
    ServerSocketChannel.open(StandardProtocolFamily.UNIX)
        .bind(bell.socket(), SegmentDescriptor.MAX_RANKS)
        .configureBlocking(false)
        .register(opened, SelectionKey.OP_ACCEPT);
    selector = opened;
  }

  private boolean answer(Selector listening) throws IOException {
    for (SelectionKey key : listening.selectedKeys()) {
      if (key.channel() instanceof ServerSocketChannel server) {
        for (SocketChannel wire = server.accept(); wire != null; wire = server.accept()) {
          wire.configureBlocking(false).register(listening, SelectionKey.OP_READ);
        }
      } else if (!drain((SocketChannel) key.channel())) {
        key.channel().close();
      }
    }
    listening.selectedKeys().clear();
    return true;
  }

  /** Returns whether the ringer is still there. */
  private boolean drain(SocketChannel wire) {
    try {
      return wire.read(noise.clear()) >= 0;
    } catch (IOException reset) {
      return false;
    }
  }

  @Override
  public synchronized void silence() {
    silent = true;
    rouse();
    deaf = true;
    Selector listening = selector;
    if (listening != null) {
      listening.wakeup();
    }
  }
}
