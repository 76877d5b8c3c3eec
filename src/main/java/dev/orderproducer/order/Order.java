package dev.orderproducer.order;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One Kafka record to be.
 *
 * @param value null for a tombstone
 * @param partition null to let the key decide
 * @param timestamp milliseconds since 1970, or null for the time of sending
 */
@SuppressWarnings("ArrayRecordComponent") // Copying every key and value would double the work.
public record Order(
    String topic,
    byte @Nullable [] key,
    byte @Nullable [] value,
    List<Header> headers,
    @Nullable Integer partition,
    @Nullable Long timestamp) {

  /** The most that an order's key, value and headers may hold together. */
  public static final int MAX_BYTES = 16 * 1024 * 1024;

  /** What to tell the user about an order past {@link #MAX_BYTES}. */
  public static final String TOO_LARGE = "the order is larger than the limit of 16 MB";

  /** About what Kafka's format adds to a small order. */
  public static final int OVERHEAD_BYTES = 12;

  public Order(String topic, byte @Nullable [] key, byte @Nullable [] value) {
    this(topic, key, value, List.of(), null, null);
  }

  /** This order with more headers after its own. */
  public Order plus(List<Header> more) {
    if (more.isEmpty()) {
      return this;
    }
    List<Header> all = new ArrayList<>(headers);
    all.addAll(more);
    return new Order(topic, key, value, all, partition, timestamp);
  }

  /** The bytes in the key, the value and the headers. */
  public long size() {
    long size = length(key) + length(value);
    for (int i = 0; i < headers.size(); i++) {
      size += headers.get(i).size();
    }
    return size;
  }

  static long length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }
}
