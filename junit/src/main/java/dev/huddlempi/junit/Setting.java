package dev.huddlempi.junit;

/** What two tests must agree on to share a job. */
record Setting(int ranks, boolean check) {
  static final String CHECK_PROPERTY = "huddle.check";
}
