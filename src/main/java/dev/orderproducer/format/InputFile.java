package dev.orderproducer.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of one FILE argument, which can be read any number of times. */
final class InputFile implements AutoCloseable {
  private final Path path;
  private final @Nullable FileChannel spool;
  private final List<Long> checksums = new ArrayList<>();

  private final long size;
  private volatile long position;

  private InputFile(Path path, @Nullable FileChannel spool) throws IOException {
    this.size = spool == null ? Files.size(path) : spool.size();
    this.path = path;
    this.spool = spool;
  }

  static InputFile of(Path path) throws IOException {
    if (Files.isDirectory(path)) {
      throw new BadInput(0, "this is a directory; name the files in it");
    }
    try (InputStream in = Files.newInputStream(path)) {
      return Files.isRegularFile(path) ? new InputFile(path, null) : spooled(in);
    }
  }

  /** Copies a stream that can be read only once into a private temporary file. */
  static InputFile spooled(InputStream in) throws IOException {
    try {
      Path path = Files.createTempFile("order-producer-", ".spool");
      // On Unix this unlinks the file at once, so that not even SIGKILL leaves orders behind.
      FileChannel spool =
          FileChannel.open(
              path,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      in.transferTo(Channels.newOutputStream(spool));
      return new InputFile(path, spool);
    } catch (IOException e) {
      throw new BadInput(
          0,
          "cannot copy it to a temporary file ("
              + e.getMessage()
              + "); set java.io.tmpdir to a folder with room, or give a file");
    }
  }

  long size() {
    return size;
  }

  /** How far the latest read has come. Any thread may ask. */
  long position() {
    return position;
  }

  void rewind() {
    position = 0;
  }

  InputStream open() throws IOException {
    FileChannel channel = spool == null ? FileChannel.open(path) : spool;
    return new UnchangedBytes(channel, checksums, reached -> position = reached) {
      @Override
      public void close() throws IOException {
        if (spool == null) {
          channel.close();
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    if (spool != null) {
      spool.close();
    }
  }
}
