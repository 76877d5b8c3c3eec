package dev.orderproducer.check.look;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.WireFormat;
import java.util.EnumMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * What the look keeps of a record.
 *
 * @param framing has no entry for a key or a value that is null
 */
@SuppressWarnings("ArrayRecordComponent")
record SeenRecord(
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

  boolean has(WireFormat.Part part) {
    return framing.containsKey(part);
  }

  /** Clients place an empty key in different ways, and nobody is known by one. */
  boolean hasKey() {
    return key != null && key.length > 0;
  }

  String keyText() {
    return new String(requireNonNull(key), UTF_8);
  }
}
