package dev.huddlempi.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.Extension;

/**
 * Keeps extensions of a test class, and of the classes nested in it, off the ranks. An extension
 * otherwise runs in the build's JVM and on every rank, which does not suit one that must run once,
 * such as one that starts a server.
 */
@Documented
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface BuildOnly {
  /** The extensions' types, or supertypes of them. */
  Class<? extends Extension>[] value();
}
