package dev.orderproducer.inspect;

import static java.util.stream.Collectors.toMap;

import dev.orderproducer.kafka.Topics;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** {@code --last}: the newest orders by timestamp, found without reading the whole topic. */
final class NewestOrders {
  private static final Comparator<ConsumerRecord<?, ?>> OLDEST_FIRST =
      Comparator.<ConsumerRecord<?, ?>>comparingLong(ConsumerRecord::timestamp)
          .thenComparingInt(ConsumerRecord::partition)
          .thenComparingLong(ConsumerRecord::offset);

  private static final int GROWTH = 4;

  /** Reads from some offsets to the ends, and hands on the selected records. */
  interface Scan {
    void from(Map<TopicPartition, Long> starts, Consumer<ConsumerRecord<byte[], byte[]>> each);
  }

  private final Topics topics;
  private final int count;
  private final Map<TopicPartition, Long> starts;
  private final Map<TopicPartition, Long> ends;
  private final Scan scan;

  NewestOrders(
      Topics topics,
      int count,
      Map<TopicPartition, Long> starts,
      Map<TopicPartition, Long> ends,
      Scan scan) {
    this.topics = topics;
    this.count = count;
    this.starts = starts;
    this.ends = ends;
    this.scan = scan;
  }

  /** The oldest of the orders comes first. */
  List<ConsumerRecord<byte[], byte[]>> find() {
    // Markers and aborted orders take offsets too, so a tail may have to grow.
    for (long tail = 2L * count; ; tail *= GROWTH) {
      long length = tail;
      Map<TopicPartition, Long> tails =
          notBeforeStarts(
              ends.entrySet().stream()
                  .collect(toMap(Map.Entry::getKey, end -> end.getValue() - length)));
      List<ConsumerRecord<byte[], byte[]>> newest = newestFrom(tails);
      if (tails.equals(starts)) {
        return newest;
      }
      if (newest.size() == count) {
        // Timestamps may be out of sequence, so newer ones may lie before the tails.
        return newestFrom(notBeforeStarts(topics.offsetsSince(newest.get(0).timestamp(), ends)));
      }
    }
  }

  private Map<TopicPartition, Long> notBeforeStarts(Map<TopicPartition, Long> offsets) {
    Map<TopicPartition, Long> later = new HashMap<>(starts);
    offsets.forEach((partition, offset) -> later.merge(partition, offset, Math::max));
    return later;
  }

  private List<ConsumerRecord<byte[], byte[]>> newestFrom(Map<TopicPartition, Long> offsets) {
    Queue<ConsumerRecord<byte[], byte[]>> newest = new PriorityQueue<>(OLDEST_FIRST);
    scan.from(
        offsets,
        record -> {
          newest.add(record);
          if (newest.size() > count) {
            newest.remove();
          }
        });
    return newest.stream().sorted(OLDEST_FIRST).toList();
  }
}
