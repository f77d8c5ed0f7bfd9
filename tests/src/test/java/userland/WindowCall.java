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
  PUT {
    @Override
    public void start(Window window, Buf origin, Buf result, Target target, Op op) {
      window.put(origin, target);
    }
  },
  GET {
    @Override
    public void start(Window window, Buf origin, Buf result, Target target, Op op) {
      window.get(result, target);
    }
  },
  ACCUMULATE {
    @Override
    public void start(Window window, Buf origin, Buf result, Target target, Op op) {
      window.accumulate(origin, target, op);
    }
  },
  GET_ACCUMULATE {
    @Override
    public void start(Window window, Buf origin, Buf result, Target target, Op op) {
      window.getAccumulate(origin, result, target, op);
    }
  };

  /** Each call has a method of its own, because C2 limits how much it inlines into one. */
  public abstract void start(Window window, Buf origin, Buf result, Target target, Op op);
}
