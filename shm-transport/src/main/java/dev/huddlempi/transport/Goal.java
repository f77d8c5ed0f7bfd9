package dev.huddlempi.transport;

/** Something that a rank waits for. Any thread that owns the endpoint may ask. */
public interface Goal {
  /** Never met, so that progress goes as far as it can. */
  Goal NEVER =
      new Goal() {
        @Override
        public boolean isMet() {
          return false;
        }
      };

  boolean isMet();
}
