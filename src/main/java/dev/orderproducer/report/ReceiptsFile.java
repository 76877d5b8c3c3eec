package dev.orderproducer.report;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.publish.outcome.Receipt;
import dev.orderproducer.publish.outcome.ReceiptLog;
import dev.orderproducer.wording.Durations;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** {@code --receipts}. Several runs may share the file, so each appends under a lock. */
public final class ReceiptsFile implements ReceiptLog {
  private static final Duration LOCK_WAIT = Duration.ofMinutes(1);
  private static final Duration RETRY = Duration.ofMillis(2);

  /**
   * The one byte that is locked, far past the end of any file. On Windows, a lock on the content
   * would shut out the channel that reads it.
   */
  private static final long LOCKED_BYTE = Long.MAX_VALUE - 1;

  private final SideFile file;
  private final @Nullable String loadId;
  private @Nullable FileChannel out;

  public ReceiptsFile(Path path, @Nullable String loadId) {
    this.loadId = loadId;
    this.file = new SideFile("--receipts", path);
  }

  @Override
  public boolean wantsAll() {
    return true;
  }

  @Override
  public void open(Duration lockWait) {
    try {
      out =
          FileChannel.open(
              file.path,
              Set.of(
                  StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.APPEND),
              SideFile.privately());
    } catch (IOException e) {
      throw file.failure(e);
    }
    try {
      lock(out, lockWait).release();
    } catch (IOException e) {
      throw new RefusalException(
          "--receipts %s cannot be locked (%s), so its receipts would be lost; name a file on a local disk that no other program holds."
              .formatted(file.path, Causes.rootMessage(e)));
    }
  }

  @Override
  public void add(Receipt receipt) {
    file.add(
        JsonReport.withReceipt(
                new JsonObject()
                    .with("file", receipt.place().input())
                    .with("line", receipt.place().line()),
                receipt)
            .with("load", loadId));
  }

  @Override
  public void committed() {
    FileChannel channel = requireNonNull(out);
    // Closing any channel of a file gives up its lock, so the one that reads stays open as long.
    try (FileChannel existing =
            Files.isRegularFile(file.path) ? FileChannel.open(file.path) : null;
        FileLock lock = lock(channel, LOCK_WAIT)) {
      OutputStream lines = Channels.newOutputStream(lock.channel());
      if (existing != null && endsInMidLine(existing)) {
        lines.write('\n');
      }
      file.moveTo(lines);
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  private static FileLock lock(FileChannel channel, Duration wait) throws IOException {
    for (Deadline deadline = Deadline.after(wait); !deadline.passed(); Background.sleep(RETRY)) {
      try {
        FileLock lock = channel.tryLock(LOCKED_BYTE, 1, false);
        if (lock != null) {
          return lock;
        }
      } catch (OverlappingFileLockException ignored) {
        // Another run in this process has it.
      }
    }
    throw new IOException("another program has kept it locked for " + Durations.format(wait));
  }

  /**
   * A run that was killed while it wrote leaves half a line. The next receipt must not join that
   * line.
   */
  private static boolean endsInMidLine(FileChannel existing) throws IOException {
    ByteBuffer last = ByteBuffer.allocate(1);
    return existing.size() > 0
        && existing.read(last, existing.size() - 1) == 1
        && last.get(0) != '\n';
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(out);
    file.close();
  }
}
