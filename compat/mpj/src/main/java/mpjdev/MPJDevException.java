package mpjdev;

import xdev.XDevException;

public class MPJDevException extends XDevException {
  private static final long serialVersionUID = 1;

  public MPJDevException() {}

  public MPJDevException(String s) {
    super(s);
  }

  public MPJDevException(Throwable cause) {
    super(cause);
  }
}
