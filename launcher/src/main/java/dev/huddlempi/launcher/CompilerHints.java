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
      mpi.Comm::send mpi.Comm::recv mpi.Comm::sendRecv mpi.Buffers::view
      mpi.Comm::Send mpi.Comm::Recv mpi.Comm::Sendrecv ~.Messenger::send ~.Messenger::receive ~.Messenger::exchange
      ~.transport.Outbound::trySend ~.transport.Channel::receiveOwned
      ~.transport.Waiter::glanceAt ~.transport.Turns::isOutOfPlace
      ~.transport.shm.RingWriter::clearLinesAhead
      """;

  /** Parts of those, which the first tier would find too large to inline. */
  private static final String PARTS =
      """
      mpi.Buffers::message mpi.Buffers::unshared mpi.Datatype::committed mpi.Comm::api
      mpi.Status::<init> ~.Status$Maker::of ~.RecentViews::find ~.DialectBridge::view
      ~.RecentViews$Entry::viewOf
      ~.Buf::isPlain ~.Buf::region ~.Messenger::isPlain ~.Messenger::checkFit
      ~.PointToPoint::send ~.PointToPoint::sendrecv
      ~.transport.Channel::send ~.transport.Channel::receive ~.transport.Channel::exchange
      ~.transport.Endpoint::enter ~.transport.Endpoint::leave ~.transport.Engine::isQuiet
      ~.transport.Engine::hasTransfers
      ~.transport.Engine::isIdle ~.transport.Inbound::refund ~.transport.Ownership::acquire
      ~.transport.Ownership::tryAcquire ~.transport.Ownership::letGo ~.transport.Peer::is*
      ~.transport.Waiter::isWorthSpinning ~.transport.Waiter::yieldCore ~.transport.Turns::take
      ~.transport.memory.Region::copyTo ~.transport.memory.Region::copyFrom
      ~.transport.memory.ContiguousRegion::pack ~.transport.memory.ContiguousRegion::fetch
      ~.transport.memory.RawCopy::fetch
      ~.transport.memory.RawCopy::copy ~.transport.shm.Bell::ringIf ~.transport.shm.Bell::*Resting
      ~.transport.shm.Bell::swapIdler ~.transport.shm.SocketDoorbell::swapIdler
      ~.transport.shm.SocketDoorbell::setResting ~.transport.shm.FrameDescriptor::writeEnvelope
      ~.transport.shm.RingLink::*Whole ~.transport.shm.RingLink::hasInput
      ~.transport.shm.RingLink::isResting ~.transport.shm.RingWriter::sendWhole
      ~.transport.shm.RingReader::takeWhole ~.transport.shm.RingReader::advance
      org.agrona.UnsafeApi::*
      """;

  /** What the pieces call rarely, or what is too large to copy into each caller. */
  private static final String APART =
      """
      mpi.Win::put mpi.Win::get* mpi.Win::fetchAndOp mpi.Win::accumulate mpi.Comm::iSend
      mpi.Comm::iRecv mpi.Request::awaitEach mpi.Comm::allReduce mpi.Comm::allToAll
      mpi.Comm::Isend mpi.Comm::Irecv mpi.Request::Waitall mpi.Intracomm::All*
      ~.DialectBridge::newView ~.Messenger::*Checked ~.Messenger::truncation ~.MpiException::<init>
      ~.transport.Channel::post* ~.transport.Channel::start* ~.transport.Channel::*Posted
      ~.transport.Channel::sendStarted ~.transport.Endpoint::leaveToOthers
      ~.transport.Engine::progress ~.transport.Ownership::contend ~.transport.Outbound::sendControl
      ~.transport.Turns::doze* ~.transport.Waiter::await ~.transport.Waiter::glance
      ~.transport.memory.RawCopy::copyOther
      ~.transport.memory.StridedRegion::transfer ~.transport.shm.Bell::clearAndRing
      ~.transport.shm.RingWriter::sendWholeClaimed ~.collectives.Board::meet
      ~.transport.memory.Region::copyScattered ~.transport.memory.RawCopy::fetchHalves
      ~.transport.Engine::read ~.transport.Outbound::flush ~.transport.Outbound::sendNextFrame
      ~.transport.Outbound::start ~.transport.Waiter::rest ~.transport.Waiter::handOver
      ~.transport.Inbound::onEager ~.transport.Inbound::onLaterFrame
      ~.transport.shm.RingWriter::sendIn* ~.transport.shm.RingWriter::claim
      ~.transport.Outbound::on* ~.transport.Inbound::hold ~.transport.Inbound::clear
      ~.collectives.Team::allreduce ~.collectives.Board::write ~.collectives.BoardReduction::*
      ~.transport.shm.RingReader::peek ~.transport.shm.RingReader::consume
      """;

  private static final String FIRST_TIER_WHEN_CROWDED =
      """
      ~.transport.*::* ~.collectives.*::* ~.Messenger::* ~.PointToPoint::* ~.Communicator::*
      ~.Status*::* ~.DialectBridge::* ~.RecentViews*::* mpi.Comm::* mpi.Buffers::*
      ~.OneSided::* ~.Window::* ~.Epochs::* ~.DirectRoute::* ~.Action::* ~.Request::*
      ~.Buf::* ~.Target::* ~.Collectives::* ~.CollectiveArguments::* mpi.CollectiveCalls::*
      mpi.MessageCalls::* mpi.Status::* mpi.Datatype::*
      org.agrona.UnsafeApi::* org.agrona.concurrent.ringbuffer.OneToOneRingBuffer::*
      """;

  /** Loops over data, and what a rank does many times in one turn on a core. */
  private static final String OPTIMISED_EVEN_SO =
      """
      ~.transport.memory.RawCopy::copyOther ~.transport.memory.RawCopy::copyRuns
      ~.transport.memory.RawCopy::spoil
      ~.transport.memory.RawCopy::fetchHalves ~.transport.memory.RepeatLayout::*
      ~.transport.memory.SequenceLayout::* ~.collectives.reduce.*::*
      mpi.Buffers::view mpi.Comm::iSend mpi.Comm::iRecv mpi.Comm::Isend mpi.Comm::Irecv
      ~.DialectBridge::newView ~.transport.Channel::start* ~.transport.Channel::post
      ~.transport.Engine::read ~.transport.Inbound::onEager ~.transport.Inbound::hold
      ~.transport.Outbound::trySend ~.transport.shm.RingReader::peek
      ~.transport.shm.RingReader::consume
      """;

  private CompilerHints() {}

  /**
   * The text of a file for {@code -XX:CompileCommandFile}. A later line outranks an earlier one.
   */
  public static String text(boolean ranksOutnumberCores) {
    String always =
        "quiet\n" + lines("inline", PARTS, "") + lines("dontinline", PIECES + APART, "");
    if (!ranksOutnumberCores) {
      return always;
    }
    return always
        + lines("CompileThresholdScaling", PIECES, " 0.05")
        // The optimiser gives up at once on such a limit. A directives file could say so outright,
        // but prints a line.
        + lines("MaxNodeLimit", FIRST_TIER_WHEN_CROWDED, " 1")
        + lines("MaxNodeLimit", OPTIMISED_EVEN_SO, " 80000");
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
