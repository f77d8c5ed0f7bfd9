package dev.huddlempi.junit.job;

import org.junit.jupiter.api.extension.ExtensionContext;

/** A value that JUnit closes with its store. Before 5.13, only a CloseableResource is closed. */
@SuppressWarnings("deprecation")
interface StoredResource extends AutoCloseable, ExtensionContext.Store.CloseableResource {
  @Override
  void close() throws Exception;
}
