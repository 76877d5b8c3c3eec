package dev.orderproducer.report;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.publish.outcome.Receipt;
import dev.orderproducer.publish.outcome.ReceiptLog;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** {@code --receipts}. */
public final class ReceiptsFile implements ReceiptLog {
  private final SideFile file;
  private OutputStream out = OutputStream.nullOutputStream();

  public ReceiptsFile(Path path) {
    this.file = new SideFile("--receipts", path);
  }

  @Override
  public void open() {
    try {
      boolean cut = Files.isRegularFile(file.path) && endsInMidLine();
      out =
          Channels.newOutputStream(
              FileChannel.open(
                  file.path,
                  Set.of(
                      StandardOpenOption.CREATE,
                      StandardOpenOption.WRITE,
                      StandardOpenOption.APPEND),
                  SideFile.privately()));
      if (cut) {
        out.write('\n');
      }
    } catch (IOException e) {
      throw file.failure(e);
    }
  }

  /**
   * As a run leaves it that was killed while it wrote. The next receipt must not join that line.
   */
  private boolean endsInMidLine() throws IOException {
    try (FileChannel existing = FileChannel.open(file.path)) {
      ByteBuffer last = ByteBuffer.allocate(1);
      return existing.size() > 0
          && existing.read(last, existing.size() - 1) == 1
          && last.get(0) != '\n';
    }
  }

  @Override
  public void add(Receipt receipt) {
    file.add(
        JsonReport.withReceipt(
            new JsonObject()
                .with("file", receipt.place().input())
                .with("line", receipt.place().line()),
            receipt));
  }

  @Override
  public void committed() {
    try {
      file.moveTo(out);
    } catch (IOException e) {
      throw file.failure(e);
    }
  }
}
