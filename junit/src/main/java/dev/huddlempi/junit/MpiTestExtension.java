package dev.huddlempi.junit;

import dev.huddlempi.junit.job.JobConfig;
import dev.huddlempi.launcher.RankList;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** The extension behind {@link MpiTest}: it makes one test for each number of ranks. */
final class MpiTestExtension implements TestTemplateInvocationContextProvider {
  /**
   * {@code other} is an invocation of another template, which had the number {@code index} there.
   */
  private record SizedTest(
      JobConfig config, @Nullable TestTemplateInvocationContext other, int index)
      implements TestTemplateInvocationContext {
    @Override
    public String getDisplayName(int invocationIndex) {
      return RankList.count(config.ranks())
          + (other == null ? "" : ", " + other.getDisplayName(index));
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      List<Extension> extensions =
          new ArrayList<>(other == null ? List.of() : other.getAdditionalExtensions());
      extensions.add((BeforeEachCallback) context -> RemoteTestInterceptor.choose(config, context));
      return extensions;
    }

    @Override
    public void prepareInvocation(ExtensionContext context) {
      if (other != null) {
        other.prepareInvocation(context);
      }
    }
  }

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return AnnotationSupport.isAnnotated(context.getTestMethod(), MpiTest.class);
  }

  /** With one number of ranks, another template makes all the invocations. */
  @Override
  public boolean mayReturnZeroTestTemplateInvocationContexts(ExtensionContext context) {
    return true;
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    Stream<JobConfig> configs = TestSettings.of(context).configs().stream();
    List<TestTemplateInvocationContextProvider> others = OtherTemplates.of(context);
    if (others.isEmpty()) {
      return configs.map(config -> new SizedTest(config, null, 0));
    }
    return configs
        .skip(1)
        .flatMap(
            config -> {
              AtomicInteger index = new AtomicInteger();
              return others.stream()
                  .flatMap(provider -> provider.provideTestTemplateInvocationContexts(context))
                  .map(other -> new SizedTest(config, other, index.incrementAndGet()));
            });
  }
}
