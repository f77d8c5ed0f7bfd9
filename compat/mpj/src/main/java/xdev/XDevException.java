package xdev;

public class XDevException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public XDevException() {}

  public XDevException(String msg) {
    super(msg);
  }

  public XDevException(Throwable cause) {
    super(cause);
  }
}
