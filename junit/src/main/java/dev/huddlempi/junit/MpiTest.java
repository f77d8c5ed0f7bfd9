package dev.huddlempi.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Marks a test that every rank of a job runs, in place of {@code @Test}.
 *
 * <p>MPI is initialized when the test's {@code @BeforeEach} methods begin, and finalized after its
 * {@code @AfterEach} methods. Each of them may take a {@link dev.huddlempi.Comm}, the communicator
 * of all ranks. They can also use {@code MPI.COMM_WORLD} of the dialect on the class path.
 *
 * <p>Beside {@code @ParameterizedTest} or {@code @RepeatedTest}, each of their invocations runs on
 * each number of ranks. The communicator then is the last parameter.
 */
@Documented
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Retention(RetentionPolicy.RUNTIME)
@TestTemplate
@ExtendWith({MpiTestExtension.class, RemoteTestInterceptor.class})
public @interface MpiTest {
  /** The numbers of ranks, 1 to 512. Each gives one test in the report. */
  int[] ranks() default 2;

  /** Whether a test that passes only by luck fails, as under {@code huddle run --check}. */
  boolean check() default false;

  /**
   * Whether to run the test in every order that MPI allows, as {@code huddle run --explore} does.
   */
  boolean explore() default false;

  /** One order to run the test in, as the failure of an explored test names it; empty for none. */
  String order() default "";
}
