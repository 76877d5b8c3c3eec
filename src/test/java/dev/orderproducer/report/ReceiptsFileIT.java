package dev.orderproducer.report;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lock under which runs share a receipts file. */
class ReceiptsFileIT {
  @TempDir Path folder;
  private final String topic = KAFKA.topic();

  private Ended twoCommits(Path receipts, Object... flags) {
    return Invoked.run(
        KAFKA.flags(topic),
        "--order",
        "a=1",
        "--order",
        "b=2",
        "--load-id",
        topic,
        "--commit-every",
        1,
        "--receipts",
        receipts,
        flags);
  }

  /**
   * On Windows, a run that locked the content could not read the last byte for its second commit.
   */
  @Test
  void theLockCoversNoneOfTheContent() throws IOException {
    Path receipts = Files.createFile(folder.resolve("receipts"));
    try (FileChannel channel = FileChannel.open(receipts, StandardOpenOption.WRITE);
        FileLock unused = channel.lock(0, 1L << 50, false)) {
      twoCommits(receipts).commits();
    }
    assertThat(Files.readAllLines(receipts)).hasSize(2);
  }

  @Test
  void aFileThatCannotBeLockedRefusesTheRunBeforeAnySend() throws IOException {
    Path receipts = Files.createFile(folder.resolve("receipts"));
    try (FileChannel channel = FileChannel.open(receipts, StandardOpenOption.WRITE);
        FileLock unused = channel.lock()) {
      twoCommits(receipts, "--timeout", SHORT_TIMEOUT)
          .exits(2)
          .says("cannot be locked", "Nothing was sent");
    }
    assertThat(KAFKA.written(topic)).isZero();
  }
}
