package dev.huddlempi;

/** A value and the rank that it came from, for MINLOC and MAXLOC on objects. */
public record Located<T extends Comparable<? super T>>(T value, int rank) {}
