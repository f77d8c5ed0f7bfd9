package dev.huddlempi.junit;

import dev.huddlempi.launcher.Job;
import dev.huddlempi.launcher.LaunchException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;

/** Makes one test of each size that an {@link MpiTest} lists. */
final class Sizes implements TestTemplateInvocationContextProvider {
  /** Read once, because ranks that are threads set it. */
  private static final boolean CHECKS_ALL = Boolean.getBoolean(Setting.CHECK_PROPERTY);

  private record Size(Setting setting) implements TestTemplateInvocationContext {
    @Override
    public String getDisplayName(int invocationIndex) {
      return setting.ranks() + (setting.ranks() == 1 ? " rank" : " ranks");
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(new RemoteTest(setting));
    }
  }

  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return AnnotationSupport.isAnnotated(context.getTestMethod(), MpiTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    MpiTest test =
        AnnotationSupport.findAnnotation(context.getTestMethod(), MpiTest.class).orElseThrow();
    String subject = "@MpiTest of " + context.getRequiredTestMethod().getName();
    if (test.ranks().length == 0) {
      throw new ExtensionConfigurationException(subject + " lists no number of ranks");
    }
    for (int ranks : test.ranks()) {
      try {
        Job.checkRanks(ranks);
      } catch (LaunchException e) {
        throw new ExtensionConfigurationException(subject + " " + e.getMessage());
      }
    }
    return Arrays.stream(test.ranks())
        .mapToObj(ranks -> new Size(new Setting(ranks, test.check() || CHECKS_ALL)));
  }
}
