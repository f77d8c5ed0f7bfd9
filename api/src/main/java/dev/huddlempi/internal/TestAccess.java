package dev.huddlempi.internal;

/** What a rank needs to run one test after another. */
public interface TestAccess {
  TestAccess INSTANCE = Bridges.load("dev.huddlempi.TestBridge", TestAccess.class);

  /** Follows an Init that was made for a test, which may then call Init once itself. */
  void beginTest();

  /**
   * Finalizes unless the test has, and returns whether this rank is as good as new. No rank may
   * begin another test before all have returned.
   */
  boolean endTest();
}
