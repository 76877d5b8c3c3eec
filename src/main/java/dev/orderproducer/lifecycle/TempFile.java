package dev.orderproducer.lifecycle;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Room on disk for what would not fit the heap. */
public final class TempFile {
  private TempFile() {}

  /**
   * A private file. On Unix it is unlinked at once, so that not even SIGKILL leaves orders behind.
   */
  public static FileChannel open() throws IOException {
    return FileChannel.open(
        Files.createTempFile("order-producer-", ".spool"),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }
}
