package userland;

import dev.huddlempi.Buf;
import dev.huddlempi.Op;
import dev.huddlempi.Target;
import dev.huddlempi.Window;

/**
 * The one-sided calls of the window sweep. They are made from outside {@code dev.huddlempi}, which
 * the compiler hints keep with C1, so that C2 inlines them here as it does in a user's program.
 */
public enum WindowCall {
  PUT,
  GET,
  ACCUMULATE,
  GET_ACCUMULATE;

  public void start(Window window, Buf origin, Buf result, Target target, Op op) {
    switch (this) {
      case PUT -> window.put(origin, target);
      case GET -> window.get(result, target);
      case ACCUMULATE -> window.accumulate(origin, target, op);
      case GET_ACCUMULATE -> window.getAccumulate(origin, result, target, op);
    }
  }
}
