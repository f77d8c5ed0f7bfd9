package dev.huddlempi.transport.spi;

/** The header of one frame. An endpoint reuses its frames, so a reader copies what it keeps. */
public final class Frame {
  /** Opens a message and carries the first, or only, part of its payload. */
  public static final int EAGER = 1;

  /** Opens a rendezvous: the payload stays at the sender until {@link #CLEAR_TO_SEND}. */
  public static final int REQUEST_TO_SEND = 2;

  /** The next part of the payload of message {@link #id}. */
  public static final int DATA = 3;

  /** A receive has matched the request to send {@link #id}. */
  public static final int CLEAR_TO_SEND = 4;

  /** Returns {@link #total} bytes of credit. */
  public static final int CREDIT = 5;

  /** Asks to drop the request to send {@link #id}, unless it has matched. */
  public static final int CANCEL = 6;

  /** The request to send {@link #id} was dropped. */
  public static final int CANCELLED = 7;

  /** Like {@link #DATA}, but the payload waits for {@link FrameReader#receiveZeroCopy}. */
  public static final int ZERO_COPY = 8;

  public int kind;

  /** Numbers the messages of one sender to one receiver. */
  public int id;

  /** The size of the whole message. */
  public long total;

  public long context;

  /** The sender's rank in the context. */
  public int source;

  public int tag;

  /**
   * One word that travels with the message and takes no part in matching: the type of its data, or
   * the signature of its collective.
   */
  public long stamp;

  /** Of a frame that has arrived: where its payload lies, in native memory. */
  public long payloadAddress;

  public int payloadBytes;
}
