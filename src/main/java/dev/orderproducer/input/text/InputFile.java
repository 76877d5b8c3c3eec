package dev.orderproducer.input.text;

import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.TempFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The bytes of one FILE argument, which can be read any number of times. */
public final class InputFile implements AutoCloseable {
  private final Path path;
  private final @Nullable FileChannel spool;
  private final long[] checksums;
  private final long size;
  private boolean grows;
  private final boolean piped;
  private final AtomicLong position = new AtomicLong();

  private InputFile(Path path, @Nullable FileChannel spool, boolean piped) throws IOException {
    this.piped = piped;
    this.size = spool == null ? Files.size(path) : spool.size();
    this.path = path;
    this.checksums = ChecksummedInputStream.checksumsFor(size);
    this.spool = spool;
  }

  public static InputFile of(Path path) throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      // Files such as those in /proc give a size of 0, whatever they hold.
      return Files.isRegularFile(path)
              && (Files.size(path) > 0 || Files.readAllBytes(path).length == 0)
          ? new InputFile(path, null, false)
          : spooled(in, !Files.isRegularFile(path));
    }
  }

  /** Holds the file open, so that it stays the same one when it is renamed. */
  public static InputFile held(Path path) throws IOException {
    return Files.isRegularFile(path)
        ? new InputFile(path, FileChannel.open(path), false)
        : of(path);
  }

  /** From now on it ends where it did when it was opened, whatever is added. */
  void ignoreAdditions() {
    grows = true;
  }

  public static InputFile of(Stdin stdin) throws IOException {
    if (stdin.isClosed()) {
      throw new BadInputException(0, "it is closed", "pipe the orders in, or name a file");
    }
    return spooled(stdin.stream(), !stdin.isFile());
  }

  /** Copies a stream that can be read only once into a private temporary file. */
  private static InputFile spooled(InputStream in, boolean piped) {
    try {
      FileChannel spool = TempFile.open();
      in.transferTo(Channels.newOutputStream(spool));
      return new InputFile(Path.of(""), spool, piped);
    } catch (IOException e) {
      throw new FailureException(
          "Cannot copy the piped input to a temporary file ("
              + e.getMessage()
              + "); give a file, or if the folder is full, set java.io.tmpdir to another.",
          e);
    }
  }

  /** Whether a writer that died could have left the bytes short. */
  public boolean piped() {
    return piped;
  }

  public long size() {
    return size;
  }

  /** How far the latest read has come. Any thread may ask. */
  public long position() {
    return position.get();
  }

  public void rewind() {
    position.set(0);
  }

  InputStream open() throws IOException {
    FileChannel channel = spool == null ? FileChannel.open(path) : spool;
    return new ChecksummedInputStream(channel, size, grows, checksums, position::set) {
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
