package dev.orderproducer.format;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A file's bytes, as they were when first read. The first read notes a checksum for each block, and
 * later reads compare it before they hand the block on. So an edit, a cut or an addition after the
 * check stops the send before any order that was not checked.
 */
class UnchangedBytes extends BufferedBytes {
  private static final int BLOCK_BYTES = 256 * 1024;

  private final FileChannel channel;
  private final List<Long> checksums;
  private final LongConsumer progress;
  private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
  private int index;
  private boolean ended;

  UnchangedBytes(FileChannel channel, List<Long> checksums, LongConsumer progress) {
    this.progress = progress;
    this.channel = channel;
    this.checksums = checksums;
  }

  @Override
  @Nullable ByteBuffer next() throws IOException {
    if (ended) {
      return null;
    }
    block.clear();
    while (block.hasRemaining() && !ended) {
      ended = channel.read(block, (long) index * BLOCK_BYTES + block.position()) < 0;
    }
    block.flip();
    CRC32C crc = new CRC32C();
    crc.update(block.duplicate());
    long checksum = ((long) block.limit() << Integer.SIZE) | crc.getValue();
    if (index == checksums.size()) {
      checksums.add(checksum);
    } else if (checksums.get(index) != checksum) {
      throw new BadInput(0, "the file changed after it was checked; run again when it is complete");
    }
    progress.accept((long) index++ * BLOCK_BYTES + block.limit());
    return block;
  }
}
