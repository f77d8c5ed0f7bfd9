package dev.huddlempi;

import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.message.Slices;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/** Checks the arguments of one collective call, knowing this rank's role in it. */
record CollectiveArguments(CommunicatorState communicator, Team team, int root) {

  static CollectiveArguments rootless(CommunicatorState communicator, Team team) {
    communicator.checkOpen();
    return new CollectiveArguments(communicator, team, Team.ROOT);
  }

  static CollectiveArguments rooted(CommunicatorState communicator, Team team, int root) {
    communicator.checkOpen();
    if (!team.isInter() || (root != Mpi.ROOT && root != Mpi.PROC_NULL)) {
      communicator.checkInRange(ErrorKind.ROOT, "root", root, team.size());
    }
    return new CollectiveArguments(communicator, team, root);
  }

  boolean isRoot() {
    return team.isRoot(root);
  }

  boolean takesPart() {
    return root != Team.PROC_NULL;
  }

  CollectiveArguments withinOneGroup() {
    if (team.isInter()) {
      throw communicator.error(ErrorKind.COMM, "is not defined on an intercommunicator.");
    }
    return this;
  }

  boolean isInPlace(@Nullable Buf buf) {
    return buf == Buf.IN_PLACE && isRoot() && !team.isInter();
  }

  Buf present(@Nullable Buf buf) {
    if (buf == null || buf == Buf.IN_PLACE || buf.isAbsent()) {
      throw missing(buf == Buf.IN_PLACE ? "IN_PLACE" : "null");
    }
    return buf;
  }

  private Blocks present(@Nullable Blocks blocks) {
    if (blocks == null || blocks == Blocks.IN_PLACE) {
      throw missing(blocks == null ? "null" : "IN_PLACE");
    }
    return blocks;
  }

  private RuntimeException missing(String given) {
    return communicator.error(
        ErrorKind.BUFFER, "was given " + given + " for a buffer that this rank needs.");
  }

  Region source(@Nullable Buf buf) {
    return present(buf).region();
  }

  Region target(@Nullable Buf buf) {
    return present(buf).writable(communicator);
  }

  /** The start of a buffer, as room for a number of bytes. */
  Region start(Buf buf, long bytes) {
    if (present(buf).bytes() < bytes) {
      throw communicator.error(
          ErrorKind.TRUNCATE,
          "has room for " + buf + " (" + buf.bytes() + " bytes), but gets " + bytes + " bytes.");
    }
    return target(buf).slice(0, bytes);
  }

  /** This rank's block in a gather or scatter; null if it has none, or it is in place. */
  @Nullable Region ownBlock(@Nullable Buf buf, boolean written) {
    if (isInPlace(buf) || !takesPart() || (isRoot() && team.isInter())) {
      return null;
    }
    return written ? target(buf) : source(buf);
  }

  /** The input of a reduction, whose result has the same size and elements. */
  Region operand(@Nullable Buf in, @Nullable Buf out) {
    checkSameElements(in, out);
    return input(in, out);
  }

  void checkSameElements(@Nullable Buf in, @Nullable Buf out) {

    if (!isInPlace(in)
        && present(in).bytes() > 0
        && present(out).bytes() > 0
        && present(in).type().map.signature.element != present(out).type().map.signature.element) {
      throw communicator.error(
          ErrorKind.TYPE,
          "was given " + in + " as its input, but " + out + " for a result of the same type.");
    }
  }

  /** The input of a call whose result has the same size. */
  Region input(@Nullable Buf in, @Nullable Buf out) {
    if (isInPlace(in)) {
      return source(out);
    }
    if (present(in).bytes() != present(out).bytes()) {
      throw communicator.error(
          ErrorKind.COUNT,
          "was given " + in + " as its input, but " + out + " for a result of the same size.");
    }
    return source(in);
  }

  Reduction bind(Op op, @Nullable Buf buf) {
    Buf operand = present(buf);
    try {
      return op.bind(operand);
    } catch (MpiException unfit) {
      throw communicator.report(unfit);
    }
  }

  void checkDivides(@Nullable Buf all, int blocks) {
    if (blocks > 0
        && Slices.divide(present(all).count(), blocks) * blocks != present(all).count()) {
      throw communicator.error(
          ErrorKind.COUNT,
          "cannot cut %s into %s equal blocks. Pass a multiple, or use the v form."
              .formatted(all, blocks));
    }
  }

  /** The size of each peer's part of a buffer. */
  long blockBytes(@Nullable Buf all) {
    checkDivides(all, team.size());
    return Slices.divide(present(all).bytes(), team.size());
  }

  /** Checks this rank's own block against its room, and returns whether it fills it. */
  boolean checkFit(long sentBytes, long roomBytes, @Nullable Buf all) {
    if (sentBytes > roomBytes || (sentBytes < roomBytes && !communicator.process.allowsSpareRoom)) {
      throw communicator.error(
          sentBytes > roomBytes ? ErrorKind.TRUNCATE : ErrorKind.COUNT,
          ("has %s for each of %s ranks, and so sends blocks of %s bytes but receives blocks of %s."
                  + " The two must agree.")
              .formatted(
                  present(all).type().map.quantity(present(all).count() / team.size()),
                  team.size(),
                  sentBytes,
                  roomBytes));
    }

    return sentBytes == roomBytes;
  }

  Region[] equalBlocks(Region memory, @Nullable Buf all) {
    blockBytes(all);
    return Slices.equal(memory, team.size());
  }

  SendBlocks toSend(@Nullable Blocks blocks) {
    return present(blocks).toSend(communicator, team.size());
  }

  ReceiveBlocks toReceive(@Nullable Blocks blocks, boolean inPlace) {
    return inPlace
        ? ReceiveBlocks.of(present(blocks).rooms(communicator, team.size()))
        : present(blocks).toReceive(communicator, team.size());
  }

  CollectiveBlocks blocks() {
    return new CollectiveBlocks(communicator, team, root);
  }
}
