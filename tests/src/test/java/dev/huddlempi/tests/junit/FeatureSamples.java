package dev.huddlempi.tests.junit;

import static org.junit.jupiter.api.Assertions.fail;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.junit.BuildOnly;
import dev.huddlempi.junit.MpiTest;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestInstancePostProcessor;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Users' tests of JUnit's features. Each fails on purpose, with what its ranks have seen. */
@ExtendWith(FeatureSamples.Injector.class)
class FeatureSamples {
  private String injected = "nothing";

  static class Injector implements TestInstancePostProcessor {
    @Override
    public void postProcessTestInstance(Object instance, ExtensionContext context) {
      if (instance instanceof FeatureSamples samples) {
        samples.injected = "a value";
      }
    }
  }

  @BeforeAll
  static void changeDefaultsInTheBuildOnly() {
    if (!Mpi.isRunning()) {
      System.setProperty("sample", "set late");
      Locale.setDefault(Locale.GERMANY);
    }
  }

  @MpiTest(ranks = 1)
  void asserts() {
    assert injected == null : "asserted";
  }

  @MpiTest(ranks = 1)
  void seesItsSetUp() {
    fail(String.format("%s, %s, %.1f", injected, System.getProperty("sample"), 0.5));
  }

  @MpiTest(ranks = 1)
  @Timeout(1)
  void timesOut() throws InterruptedException {
    Thread.sleep(Long.MAX_VALUE);
  }

  @MpiTest(ranks = 1, check = true)
  void isChecked(Comm world) {
    world.send(Buf.of(new int[1]), 0, 0);
  }

  @Nested
  @ParameterizedClass
  @ValueSource(ints = 7)
  class WithField {
    @Parameter int value;

    @MpiTest(ranks = 1)
    void field() {
      fail("field " + value);
    }
  }

  @Nested
  @ParameterizedClass
  @ValueSource(ints = 8)
  class WithConstructor {
    private final int value;

    WithConstructor(int value) {
      this.value = value;
    }

    @MpiTest(ranks = 1)
    void constructor() {
      fail("constructor " + value);
    }
  }

  @Nested
  class WithVerifier {
    private int calls;

    @RegisterExtension
    final AfterEachCallback verifier = context -> failIf(calls > 0, "verified " + calls);

    @MpiTest(ranks = 1)
    void verified() {
      calls++;
    }
  }

  @Nested
  class WithResource {
    private boolean used;

    @AutoClose final AutoCloseable resource = () -> failIf(used, "closed");

    @MpiTest(ranks = 1)
    void closes() {
      used = true;
    }
  }

  @Nested
  @BuildOnly(Server.class)
  @ExtendWith(Server.class)
  class WithServer {
    @MpiTest(ranks = 1)
    void buildOnly() {
      fail("no server on a rank");
    }
  }

  static class Server implements BeforeEachCallback {
    @Override
    public void beforeEach(ExtensionContext context) {
      failIf(Mpi.isRunning(), "a second server");
    }
  }

  private static void failIf(boolean condition, String message) {
    if (condition) {
      fail(message);
    }
  }
}
