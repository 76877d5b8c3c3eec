package dev.orderproducer.guard.look;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.WireFormat;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * What the look keeps of a record.
 *
 * @param framing has no entry for a key or a value that is null
 */
@SuppressWarnings("ArrayRecordComponent")
public record SeenRecord(
    int partition,
    long offset,
    long timestamp,
    byte @Nullable [] key,
    Map<WireFormat.Part, WireFormat.Framing> framing) {

  static SeenRecord of(ConsumerRecord<byte[], byte[]> record) {
    Order order = TopicReader.toOrder(record);
    Map<WireFormat.Part, WireFormat.Framing> framing = new EnumMap<>(WireFormat.Part.class);
    for (WireFormat.Part part : WireFormat.Part.values()) {
      if (part.of(order) != null) {
        framing.put(part, WireFormat.framingOf(order, part));
      }
    }
    return new SeenRecord(
        record.partition(), record.offset(), record.timestamp(), record.key(), framing);
  }

  /**
   * How the newest of these records frames a part. Offsets tell the newest within a partition, and
   * only timestamps can between partitions.
   */
  public static WireFormat.Framing newestFraming(WireFormat.Part part, List<SeenRecord> records) {
    return records.stream()
        .filter(record -> record.has(part))
        .collect(
            toMap(
                SeenRecord::partition,
                record -> record,
                BinaryOperator.maxBy(Comparator.comparingLong(SeenRecord::offset))))
        .values()
        .stream()
        .max(Comparator.comparingLong(SeenRecord::timestamp))
        .map(record -> record.framing().get(part))
        .orElse(WireFormat.Framing.NONE);
  }

  boolean has(WireFormat.Part part) {
    return framing.containsKey(part);
  }

  /** Clients place an empty key in different ways, and nobody is known by one. */
  public boolean hasKey() {
    return key != null && key.length > 0;
  }

  public String keyText() {
    return new String(requireNonNull(key), UTF_8);
  }
}
