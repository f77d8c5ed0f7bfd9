package dev.huddlempi.runtime.check;

import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.runtime.datatype.TypeMap;
import dev.huddlempi.runtime.datatype.TypeSignature;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.runtime.error.CallSite;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.segment.JobSegment;

/**
 * Under {@code --check}, compares the type signatures of a send and its receive.
 *
 * @param site the call that receives
 * @param sender the process id of the sender
 */
public record TypeMatch(String site, TypedRegion room, int sender, long bytes, long stamp) {
  /** Bytes may be packed data, which matches any type. */
  private static final int MATCHES_ALL = 0;

  /** A polynomial hash of each byte's primitive type, which is the same however they are nested. */
  private record Digest(int hash, int scale, boolean holdsBytes) {
    static final Digest EMPTY = new Digest(0, 1, false);
    private static final int MULTIPLIER = 0x9e3779b5;

    static Digest of(TypeSignature type, long bytes) {
      if (bytes == 0 || type.bytes == 0) {
        return EMPTY;
      }
      Primitive primitive = type.primitive;
      if (primitive != null) {
        int letter = primitive.name().hashCode();
        return new Digest(letter, MULTIPLIER, primitive == Primitive.BYTE).times(bytes);
      }
      Digest whole = bytes < type.bytes ? EMPTY : ofItem(type, type.bytes);
      return whole.times(bytes / type.bytes).then(ofItem(type, bytes % type.bytes));
    }

    private static Digest ofItem(TypeSignature type, long bytes) {
      Digest digest = EMPTY;
      long rest = bytes;
      for (TypeSignature.Part part : type.parts) {
        long taken = Math.min(rest, part.count() * part.of().bytes);
        digest = digest.then(of(part.of(), taken));
        rest -= taken;
      }
      return digest;
    }

    Digest then(Digest next) {
      return new Digest(
          hash * next.scale + next.hash, scale * next.scale, holdsBytes || next.holdsBytes);
    }

    Digest times(long count) {
      if (count == 0) {
        return EMPTY;
      }
      Digest half = times(count / 2);
      return half.then(half).then(count % 2 == 0 ? EMPTY : this);
    }
  }

  private static int signature(TypedRegion buf, long bytes) {
    Digest digest = Digest.of(buf.type().signature, bytes);
    return digest.holdsBytes ? MATCHES_ALL : digest.hash;
  }

  public static long stamp(TypedRegion buf) {
    return stamp(buf, CallSiteFile.here());
  }

  public static long stamp(TypedRegion buf, int site) {
    return TypeStamp.withSite(
        TypeStamp.withSignature(buf.type().stamp, signature(buf, buf.bytes())), site);
  }

  public static void checkMessage(
      Channel channel, int source, int tag, long bytes, long stamp, TypedRegion room) {
    if (!matches(stamp, bytes, room)) {
      TypeMatch message =
          new TypeMatch(CallSite.here(), room, channel.link(source).processId(), bytes, stamp);
      message.fail(message.describe() + " (tag " + tag + ")", "type");
    }
  }

  /** Compares the origin of a window's access with the type that it gives for the target. */
  public static void checkAccess(TypedRegion origin, TypeMap target, long count, long bytes) {
    TypedRegion place = new TypedRegion(Regions.EMPTY, target, count);
    if (!matches(
        TypeStamp.withSignature(TypeStamp.MIXED, signature(origin, bytes)), bytes, place)) {
      Checking.failHere(
          "was given %s at the origin, but %s at the target. Give both sides the same type."
              .formatted(origin, place));
    }
  }

  /** Unlike a message, a collective's block must fill its room, unless that is {@code fitted}. */
  void checkBlock(boolean fitted) {
    if (!fitted && bytes > room.bytes()) {
      fail(describe(), "count");
    } else if (!matches(stamp, bytes, room)) {
      fail(describe(), "type");
    } else if (!fitted && bytes < room.bytes()) {
      fail("only " + bytes + " of " + room.bytes() + " bytes", "count");
    }
  }

  private static boolean matches(long stamp, long bytes, TypedRegion room) {
    int expected = signature(room, bytes);
    return expected == MATCHES_ALL
        || (!TypeStamp.isObjects(stamp)
            && (TypeStamp.signature(stamp) == MATCHES_ALL
                || TypeStamp.signature(stamp) == expected));
  }

  private String describe() {
    Primitive primitive = TypeStamp.primitive(stamp);
    if (primitive != null) {
      return bytes / primitive.bytes + " of type " + primitive.type;
    }
    return TypeStamp.isObjects(stamp) ? "objects" : "another sequence of types";
  }

  private void fail(String sent, String differs) {
    Checking.failAt(
        site,
        "expects %s, but rank %d sent %s by %s. Give both sides the same %s."
            .formatted(
                room,
                JobSegment.rankOf(sender),
                sent,
                CallSiteFile.lookUp(sender, TypeStamp.site(stamp)),
                differs));
  }
}
