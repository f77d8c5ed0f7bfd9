package dev.huddlempi;

/**
 * Which threads of a rank call MPI. Huddle is safe at every level; below {@link #MULTIPLE} it can
 * report a deadlock even while other threads are busy.
 */
public enum ThreadLevel {
  SINGLE,
  FUNNELED,
  SERIALIZED,
  MULTIPLE
}
