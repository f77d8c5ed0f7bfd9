package dev.huddlempi;

/** Whether the job runs under {@code --check}. The JIT drops every hook when it does not. */
final class Checking {
  static final boolean ON = Boolean.getBoolean("huddle.check");

  private Checking() {}

  /** Ends the job: a program must not be able to catch a finding. */
  static void fail(String finding) {
    Session.fail(1, "huddle: check failed: " + finding);
  }

  /** The same for a mistake of this thread's call: the problem follows the rank, call and line. */
  static void failHere(String problem) {
    fail(Session.rankPrefix() + here() + " " + problem);
  }

  /** The call that this thread is in, such as "recv at Heat.java:41". */
  static String here() {
    return CallSite.of(new Throwable().getStackTrace());
  }
}
