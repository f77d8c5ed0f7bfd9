package dev.huddlempi.cluster;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.transport.memory.SharedHeap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Memory for the windows that a host's ranks share. Its directory is made only when needed, since
 * on a cluster no launcher of Huddle's deletes it after the rank is killed.
 */
final class HostHeap extends SharedHeap {
  private final NativeJob.Member self;
  private volatile @Nullable JobDirectory directory;

  HostHeap(NativeJob.Member self) {
    super(self.rank());
    this.self = self;
  }

  static ByteBuffer map(NativeJob.Member owner, int slab) throws IOException {
    for (Path parent : JobDirectory.usualParents()) {
      Path found = parent.resolve(owner.directoryName());
      if (Files.isDirectory(found)) {
        return SharedHeap.map(found, owner.rank(), slab);
      }
    }
    throw new IOException("its directory " + owner.directoryName() + " cannot be seen from here");
  }

  @Override
  public synchronized @Nullable ByteBuffer allocate(int bytes, boolean mustBeShared) {
    return mustBeShared ? super.allocate(bytes, true) : null;
  }

  @Override
  protected @Nullable Path directoryFor(int bytes) {
    if (directory == null) {
      try {
        directory = JobDirectory.create(self.directoryName(), JobDirectory.usualParents(), bytes);
      } catch (LaunchException noRoom) {
        return null;
      }
    }
    return directory.path().toFile().getUsableSpace() >= bytes ? directory.path() : null;
  }

  void close() {
    JobDirectory made = directory;
    if (made != null) {
      made.close();
    }
  }
}
