package dev.huddlempi.launcher;

import java.util.StringTokenizer;

/**
 * Tells the JIT how to cut the path of a message into pieces, so that it compiles each once. Left
 * alone it copies the path into every caller, and since waiting ranks keep all cores busy, that
 * costs a job seconds. When ranks outnumber cores the pieces are compiled early, and by the first
 * tier alone: there a message costs a switch of cores anyway.
 *
 * <p>A star at either end of a name matches anything, and {@code ~} stands for {@code
 * dev.huddlempi}.
 */
public final class CompilerHints {
  static final String FILE_NAME = "compiler-hints";

  private static final String PIECES =
      """
      mpi.Buffers::view mpi.Comm::Recv mpi.Comm::Send mpi.Comm::Sendrecv mpi.Comm::recv
      mpi.Comm::send mpi.Comm::sendRecv ~.Messenger::exchange ~.Messenger::receive ~.Messenger::send
      ~.transport.Channel::receiveOwned ~.transport.Outbound::trySend
      ~.transport.Turns::isOutOfPlace ~.transport.Waiter::glanceAt
      ~.transport.shm.RingWriter::clearLinesAhead
      """;

  /** Parts of those, which the first tier would find too large to inline. */
  private static final String PARTS =
      """
      mpi.Buffers::message mpi.Buffers::started mpi.Buffers::unshared mpi.Comm::api
      java.util.concurrent.atomic.AtomicLong::compareAndSet
      java.util.concurrent.atomic.AtomicLong::setPlain
      mpi.Datatype::committed mpi.Datatype::viewOnce mpi.Status::<init> org.agrona.UnsafeApi::*
      ~.Buf::isOneRun ~.Buf::isPlain ~.Buf::region ~.DialectBridge::*AtOnce ~.DialectBridge::view
      ~.DialectBridge::viewOnce
      ~.Messenger::checkFit ~.Messenger::isPlain ~.PointToPoint::send ~.PointToPoint::sendrecv
      ~.RecentViews$Entry::viewOf ~.RecentViews::find ~.Status$Maker::of
      ~.collectives.Signature::trace ~.transport.Channel::exchange ~.transport.Channel::receive
      ~.transport.Channel::send ~.transport.Channel::takeWhole ~.transport.Endpoint::enter
      ~.transport.Endpoint::leave ~.transport.Engine::hasTransfers ~.transport.Engine::isIdle
      ~.transport.Engine::isQuiet ~.transport.Inbound::refund ~.transport.Ownership::acquire
      ~.transport.Ownership::letGo ~.transport.Ownership::tryAcquire ~.transport.Peer::is*
      ~.transport.Turns::take ~.transport.Waiter::isWorthSpinning ~.transport.Waiter::pass
      ~.transport.Waiter::spin ~.transport.Waiter::yieldCore
      ~.transport.memory.ContiguousRegion::fetch ~.transport.memory.ContiguousRegion::pack
      ~.transport.memory.RawCopy::fetch ~.transport.memory.RawCopy::pack
      ~.transport.memory.Region::copyFrom ~.transport.memory.Region::copyTo
      ~.transport.memory.Regions::ofArray
      ~.transport.shm.Bell::*Resting ~.transport.shm.Bell::ringIf ~.transport.shm.Bell::swapIdler
      ~.transport.shm.FrameDescriptor::writeEnvelope ~.transport.shm.RingLink::*Whole
      ~.transport.shm.RingLink::hasInput ~.transport.shm.RingLink::isResting
      ~.transport.shm.RingReader::advance ~.transport.shm.RingReader::takeWhole
      ~.transport.shm.RingWriter::sendWhole ~.transport.shm.SocketDoorbell::setResting
      ~.transport.shm.SocketDoorbell::swapIdler
      """;

  /** What the pieces call rarely, or what is too large to copy into each caller. */
  private static final String APART =
      """
      mpi.Comm::Irecv mpi.Comm::Isend mpi.Comm::allReduce mpi.Comm::allToAll mpi.Comm::iRecv
      mpi.Comm::iSend mpi.Intracomm::All* mpi.Request::Waitall mpi.Request::awaitEach
      mpi.Win::accumulate mpi.Win::fetchAndOp mpi.Win::get* mpi.Win::put ~.DialectBridge::newView
      ~.Messenger::*Checked ~.Messenger::truncation ~.MpiException::<init> ~.collectives.Board::meet
      ~.collectives.Board::write ~.collectives.BoardReduction::* ~.collectives.Team::allreduce
      ~.transport.Channel::*AtOnce ~.transport.Channel::*Posted ~.transport.Channel::post*
      ~.transport.Channel::sendStarted ~.transport.Channel::start*
      ~.transport.Endpoint::leaveToOthers ~.transport.Engine::progress ~.transport.Engine::read
      ~.transport.Inbound::hold ~.transport.Inbound::onEager ~.transport.Outbound::start
      ~.transport.Ownership::contend ~.transport.Turns::doze* ~.transport.Waiter::glance
      ~.transport.Waiter::handOver ~.transport.memory.RawCopy::copyOther
      ~.transport.memory.RawCopy::fetchHalves ~.transport.memory.Region::copyScattered
      ~.transport.memory.StridedRegion::transfer ~.transport.shm.Bell::clearAndRing
      ~.transport.shm.RingReader::consume ~.transport.shm.RingReader::peek
      ~.transport.shm.RingReader::readAhead ~.transport.shm.RingWriter::claim
      ~.transport.shm.RingWriter::sendIn* ~.transport.shm.RingWriter::sendWholeClaimed
      """;

  /**
   * What runs once for a long copy or a long wait, in a traced job, or beside a system call.
   * Optimising it costs far more than it saves.
   */
  private static final String FIRST_TIER =
      """
      ~.cluster.*::* ~.collectives.BoardBroadcast::run ~.collectives.BoardReduction::foldOwnSlice
      ~.collectives.BoardReduction::sliced ~.trace.*::* ~.transport.Engine::flush
      ~.transport.Inbound::clear ~.transport.Inbound::close ~.transport.Inbound::keepOpen
      ~.transport.Inbound::onLaterFrame ~.transport.Outbound::flush ~.transport.Outbound::on*
      ~.transport.Outbound::sendControl ~.transport.Outbound::sendNextFrame
      ~.transport.Waiter::await ~.transport.Waiter::rest ~.transport.Waiter::yieldEndpoint
      ~.transport.shm.CoreDistance::* ~.transport.shm.Naps::* ~.transport.shm.Outbox::*
      ~.transport.shm.RingReader::keepOrReturnChunk ~.transport.shm.RingWriter::sendInChunk
      ~.transport.shm.SocketDoorbell::seekNearerCore
      """;

  /** Optimised as part of their callers, so that the optimiser need not see them alone too. */
  private static final String INNER =
      """
      mpi.Request::await ~.Buf::view ~.DialectBridge::view ~.RecentViews*::* ~.Request::await
      ~.transport.Channel::enterAndPost ~.transport.Inbound::matchOrHold ~.transport.Receive::fill
      ~.transport.Waiter::isWorthSpinning
      """;

  private static final String FIRST_TIER_WHEN_CROWDED =
      """
      mpi.Buffers::* mpi.CollectiveCalls::* mpi.Comm::* mpi.Datatype::* mpi.MessageCalls::*
      mpi.Status::* org.agrona.UnsafeApi::* org.agrona.concurrent.ringbuffer.OneToOneRingBuffer::*
      ~.Action::* ~.Buf::* ~.CollectiveArguments::* ~.Collectives::* ~.Communicator::*
      ~.DialectBridge::* ~.DirectRoute::* ~.Epochs::* ~.Messenger::* ~.OneSided::* ~.PointToPoint::*
      ~.RecentViews*::* ~.Request::* ~.Status*::* ~.Target::* ~.Window::* ~.collectives.*::*
      ~.transport.*::*
      """;

  /** Loops over data, and what a rank does many times in one turn on a core. */
  private static final String OPTIMISED_EVEN_SO =
      """
      mpi.Comm::Irecv mpi.Comm::Isend mpi.Comm::iRecv mpi.Comm::iSend mpi.Request::awaitEach
      mpi.Win::fetchAndOp mpi.Win::flush mpi.Win::put ~.OneSided::* ~.Window::flush
      ~.collectives.reduce.*::* ~.transport.Channel::*AtOnce ~.transport.Channel::post
      ~.transport.Channel::start* ~.transport.Engine::read ~.transport.Inbound::hold
      ~.transport.Inbound::onEager ~.transport.memory.RawCopy::copyOther
      ~.transport.memory.RawCopy::copyRuns ~.transport.memory.RawCopy::fetchHalves
      ~.transport.memory.RawCopy::spoil ~.transport.memory.RepeatLayout::*
      ~.transport.memory.SequenceLayout::* ~.transport.shm.RingReader::consume
      ~.transport.shm.RingReader::peek
      """;

  /** Otherwise much of a rank's start goes on compiling JDK code that it never runs again. */
  private static final String LATER = "java.*::* jdk.*::* sun.*::*";

  private CompilerHints() {}

  /**
   * The text of a file for {@code -XX:CompileCommandFile}. A later line outranks an earlier one.
   */
  public static String text(boolean ranksOutnumberCores) {
    return "quiet\n"
        + lines("CompileThresholdScaling", LATER, " 16.0")
        + lines("inline", PARTS, "")
        + lines("dontinline", PIECES + APART + FIRST_TIER, "")
        + firstTier(FIRST_TIER + INNER)
        + (ranksOutnumberCores ? whenCrowded() : "");
  }

  private static String whenCrowded() {
    return lines("CompileThresholdScaling", PIECES, " 0.05")
        + firstTier(FIRST_TIER_WHEN_CROWDED)
        + lines("MaxNodeLimit", OPTIMISED_EVEN_SO, " 80000");
  }

  /** The optimiser gives up at once. A directives file could say so outright, but prints a line. */
  private static String firstTier(String methods) {
    return lines("MaxNodeLimit", methods, " 1");
  }

  private static String lines(String command, String methods, String value) {
    StringBuilder lines = new StringBuilder();
    for (var words = new StringTokenizer(methods); words.hasMoreTokens(); ) {
      lines.append(command).append(' ').append(words.nextToken().replace("~", "dev.huddlempi"));
      lines.append(value).append('\n');
    }
    return lines.toString();
  }
}
