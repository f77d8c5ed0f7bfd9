package dev.huddlempi.tests.api;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** A static method that every rank of a {@link Checklist} job calls with a communicator of all. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Check {
  int minRanks() default 1;
}
