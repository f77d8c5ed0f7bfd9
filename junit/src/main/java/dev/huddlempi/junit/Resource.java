package dev.huddlempi.junit;

import org.junit.jupiter.api.extension.ExtensionContext;

/** What JUnit closes with its context. Before 5.13 it knows only the older interface. */
@SuppressWarnings("deprecation")
interface Resource extends AutoCloseable, ExtensionContext.Store.CloseableResource {
  @Override
  void close() throws Exception;
}
