package dev.orderproducer.check;

import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.DumpedFrom;
import dev.orderproducer.order.KeyTable;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.common.TopicPartition;

/**
 * A step of the check, for a dump that goes to a compacted topic, where a key's last line wins. A
 * dump lists one partition after another. So where partitions were added to its topic, a key's old
 * value may stand below its new one.
 */
public final class DumpSequence implements OrderEncoder {
  private static final int OFFSET_BITS = 44;
  private static final long OFFSET_MASK = (1L << OFFSET_BITS) - 1;

  private final Predicate<String> isCompacted;
  private final Map<TopicPartition, Long> partitionNumbers = new HashMap<>();

  /** For each target topic, the source and the timestamp of each key's latest line. */
  private final Map<String, KeyTable> latest = new HashMap<>();

  private boolean foundOldValueLast;

  public DumpSequence(Predicate<String> isCompacted) {
    this.isCompacted = isCompacted;
  }

  public boolean hasFoundAnOldValueLast() {
    return foundOldValueLast;
  }

  @Override
  public Order encode(Order order, Row row) throws BadOrderException {
    DumpedFrom source = row.dumpedFrom();
    if (source == null
        || order.key() == null
        || order.partition() != null
        || !isCompacted.test(order.topic())) {
      return order;
    }
    long partition =
        partitionNumbers.computeIfAbsent(
            new TopicPartition(source.topic(), source.partition()),
            unused -> (long) partitionNumbers.size());
    long offset = source.offset() & OFFSET_MASK;
    long[] above =
        latest
            .computeIfAbsent(order.topic(), unused -> new KeyTable(2))
            .put(order.key(), (partition << OFFSET_BITS) | offset, source.timestamp());
    if (above == null) {
      return order;
    }
    boolean samePartition = above[0] >>> OFFSET_BITS == partition;
    long offsetAbove = above[0] & OFFSET_MASK;
    if (!samePartition && source.timestamp() < above[1]) {
      throw oldValueLandsLast(
          "from another partition and with a newer timestamp",
          "sort the dump by timestamp, as `jq -sc 'sort_by(.timestamp // .ts)[]'` does for one by"
              + " consume or kcat, or keep each record in its partition with --preserve partition");
    }
    // That sorting swaps two records of one partition whose timestamps are out of sequence.
    if (samePartition && offset < offsetAbove && source.timestamp() >= above[1]) {
      throw oldValueLandsLast(
          "from the later offset " + offsetAbove + " of the same partition",
          "move this line above that one");
    }
    return order;
  }

  private BadOrderException oldValueLandsLast(String lineAbove, String cure) {
    foundOldValueLast = true;
    return new BadOrderException(
        new Complaint(
            "a line above has the same key, "
                + lineAbove
                + ", so the old value would land last and compaction would keep it",
            cure),
        BadOrderException.Fault.RUN);
  }
}
