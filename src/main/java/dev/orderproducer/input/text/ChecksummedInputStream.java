package dev.orderproducer.input.text;

import dev.orderproducer.run.FailureException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;

/**
 * A file's bytes, as they were when first read. The first read notes a checksum for each block, and
 * later reads compare it before they hand the block on. So an edit, a cut or an addition after the
 * check stops the send before any order that was not checked.
 */
class ChecksummedInputStream extends InputStream {
  private static final int BLOCK_BYTES = 256 * 1024;

  private final FileChannel channel;
  private final List<Long> checksums;
  private final LongConsumer progress;
  private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES).flip();
  private int index;
  private boolean ended;

  ChecksummedInputStream(FileChannel channel, List<Long> checksums, LongConsumer progress) {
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
    block.clear();
    while (block.hasRemaining() && !ended) {
      try {
        ended = channel.read(block, (long) index * BLOCK_BYTES + block.position()) < 0;
      } catch (IOException e) {
        // Unchecked, so that no decoder above takes it for damaged data.
        throw new FailureException("Cannot read the input (" + e.getMessage() + ").", e);
      }
    }
    block.flip();
    CRC32C crc = new CRC32C();
    crc.update(block.duplicate());
    long checksum = ((long) block.limit() << Integer.SIZE) | crc.getValue();
    if (index == checksums.size()) {
      checksums.add(checksum);
    } else if (checksums.get(index) != checksum) {
      block.limit(0);
      ended = false;
      throw new BadInputException(
          0, "the file changed after it was checked; run again when it is complete");
    }
    progress.accept((long) index++ * BLOCK_BYTES + block.limit());
  }
}
