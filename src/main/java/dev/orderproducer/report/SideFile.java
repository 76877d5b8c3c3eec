package dev.orderproducer.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.lifecycle.TempFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** A file of JSON Lines beside the result. Lines wait in a temporary file until they are true. */
final class SideFile {
  private static final int COPY_BYTES = 256 * 1024;

  private final String flag;
  final Path path;
  private @Nullable FileChannel spool;
  private @Nullable JsonGenerator lines;

  /** Refuses a path that could not be written, without touching it. */
  SideFile(String flag, Path path) {
    this.flag = flag;
    this.path = path;
    Path folder = path.toAbsolutePath().getParent();
    if (Files.isDirectory(path)
        || folder == null
        || !Files.isDirectory(folder)
        || !Files.isWritable(Files.exists(path) ? path : folder)) {
      throw new RefusalException(
          flag
              + " "
              + path
              + ": no file can be written there; check the path, and who may write to it.");
    }
  }

  /** These files hold the orders' keys and text, so only their owner may read them. */
  static FileAttribute<?>[] privately() {
    return FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"))
        }
        : new FileAttribute<?>[0];
  }

  void add(JsonObject line) {
    try {
      if (lines == null) {
        spool = TempFile.open();
        lines = Json.generator(Channels.newOutputStream(spool));
      }
      Json.write(lines, line);
      lines.writeRaw('\n');
    } catch (IOException e) {
      throw new FailureException(
          "Cannot keep the lines for "
              + flag
              + " in a temporary file ("
              + e.getMessage()
              + "); set java.io.tmpdir to a folder with room.",
          e);
    }
  }

  /** Writes the lines that wait, and forgets them. */
  void moveTo(OutputStream out) throws IOException {
    if (lines != null && spool != null) {
      lines.flush();
      IOUtils.copy(Channels.newInputStream(spool.position(0)), out, COPY_BYTES);
      spool.truncate(0);
    }
  }

  long waitingBytes() {
    try {
      if (lines == null || spool == null) {
        return 0;
      }
      lines.flush();
      return spool.size();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Some of the lines that wait. No line may be added afterwards. */
  InputStream waitingBetween(long from, long to) throws IOException {
    return spool == null
        ? InputStream.nullInputStream()
        : BoundedInputStream.builder()
            .setInputStream(Channels.newInputStream(spool.position(from)))
            .setMaxCount(to - from)
            .get();
  }

  FailureException failure(IOException cause) {
    return new FailureException(
        "Cannot write " + flag + " " + path + " (" + Causes.rootMessage(cause) + ").", cause);
  }

  void close() {
    IOUtils.closeQuietly(spool);
  }
}
