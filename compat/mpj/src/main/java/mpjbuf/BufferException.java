package mpjbuf;

public class BufferException extends Exception {
  private static final long serialVersionUID = 1;

  public BufferException() {}

  public BufferException(String s) {
    super(s);
  }

  public BufferException(String s, Throwable cause) {
    super(s, cause);
  }
}
