package dev.orderproducer.input.text;

import dev.orderproducer.lifecycle.FailureException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;

/**
 * A file's bytes, as they were when first read. The first read notes a checksum for each block, and
 * later reads compare it before they hand the block on. So an edit, a cut or an addition after the
 * check stops the send before any order that was not checked.
 */
class ChecksummedInputStream extends InputStream {
  private static final int BLOCK_BYTES = 256 * 1024;

  /** Tells a checksum from a block that has not been read. */
  private static final long KNOWN = 1L << 62;

  private final FileChannel channel;
  private final long[] checksums;
  private final LongConsumer progress;
  private final long size;
  private final boolean grows;
  private final ByteBuffer block;

  private long position;
  private boolean ended;

  /** Room for the checksums of a file, and of the short or empty block that ends it. */
  static long[] checksumsFor(long size) {
    return new long[Math.toIntExact(size / BLOCK_BYTES + 1)];
  }

  /**
   * Reports how far it has come after each block. Bytes past the size are a change, unless the file
   * grows.
   */
  ChecksummedInputStream(
      FileChannel channel, long size, boolean grows, long[] checksums, LongConsumer progress) {
    this.size = size;
    this.grows = grows;
    this.block = ByteBuffer.allocate((int) Math.min(BLOCK_BYTES, size + 1)).flip();
    this.progress = progress;
    this.channel = channel;
    this.checksums = checksums;
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? block.get() & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length > 0 && !hasMore()) {
      return -1;
    }
    int count = Math.min(length, block.remaining());
    block.get(into, offset, count);
    return count;
  }

  private boolean hasMore() throws BadInputException {
    if (!block.hasRemaining() && !ended) {
      readBlock();
    }
    return block.hasRemaining();
  }

  private void readBlock() throws BadInputException {
    int index = (int) (position / BLOCK_BYTES);

    try {
      for (block.clear(); block.hasRemaining() && !ended; ) {
        ended = channel.read(block, position + block.position()) < 0;
      }
    } catch (IOException e) {
      // Unchecked, so that no decoder above takes it for damaged data.
      throw new FailureException("Cannot read the input (" + e.getMessage() + ").", e);
    }
    long left = size - position;
    boolean resized = grows ? ended && block.position() < left : block.position() > left;
    if (grows && block.position() >= left) {
      block.position((int) left);
      ended = true;
    }
    CRC32C crc = new CRC32C();
    crc.update(block.flip().duplicate());
    long checksum = KNOWN | ((long) block.limit() << Integer.SIZE) | crc.getValue();
    if (resized || (checksums[index] != 0 && checksums[index] != checksum)) {
      block.limit(0);
      ended = false;
      throw new BadInputException(
          0, "the file changed after it was checked", "run again when it is complete");
    }
    checksums[index] = checksum;
    position += block.remaining();
    progress.accept(position);
  }
}
