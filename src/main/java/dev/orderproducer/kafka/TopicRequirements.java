package dev.orderproducer.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.WireFormat;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The most that some orders ask of their topic, so that a file is judged without being kept.
 *
 * @param batchBytes the largest order's size in a batch of its own, which a topic's limit applies
 *     to
 * @param plain the parts of which one has no schema's frame
 * @param hashed whether a key decides an order's partition
 * @param partition the highest that an order names, or -1
 * @param oldest above {@code newest} if no order names a timestamp
 */
public record TopicRequirements(
    long batchBytes,
    boolean keyless,
    Set<WireFormat.Part> plain,
    boolean hashed,
    int partition,
    long oldest,
    long newest) {
  /** What Kafka's record format adds to a batch, and to a record beside its lengths. */
  private static final int BATCH_BYTES = 61;

  private static final int RECORD_BYTES = 3;
  private static final WireFormat.Part[] PARTS = WireFormat.Part.values();

  public static TopicRequirements of(Order order) {
    return new Builder().add(order).build();
  }

  public TopicRequirements and(TopicRequirements other) {
    return new TopicRequirements(
        Math.max(batchBytes, other.batchBytes),
        keyless || other.keyless,
        Stream.concat(plain.stream(), other.plain.stream()).collect(toSet()),
        hashed || other.hashed,
        Math.max(partition, other.partition),
        Math.min(oldest, other.oldest),
        Math.max(newest, other.newest));
  }

  /** Gathers the requirements of orders, one by one. */
  public static final class Builder {
    private long batchBytes;
    private boolean keyless;
    private final Set<WireFormat.Part> plain = EnumSet.noneOf(WireFormat.Part.class);
    private boolean hashed;
    private int partition = -1;
    private long oldest = Long.MAX_VALUE;
    private long newest = Long.MIN_VALUE;

    public Builder add(Order order) {
      batchBytes = Math.max(batchBytes, bytesInOwnBatch(order));
      keyless |= order.key() == null;
      hashed |= order.key() != null && order.partition() == null;
      for (WireFormat.Part part : PARTS) {
        if (WireFormat.isPlain(order, part)) {
          plain.add(part);
        }
      }
      if (order.partition() != null) {
        partition = Math.max(partition, order.partition());
      }
      if (order.timestamp() != null) {
        oldest = Math.min(oldest, order.timestamp());
        newest = Math.max(newest, order.timestamp());
      }
      return this;
    }

    public TopicRequirements build() {
      return new TopicRequirements(batchBytes, keyless, plain, hashed, partition, oldest, newest);
    }
  }

  static long bytesInOwnBatch(Order order) {
    long record =
        RECORD_BYTES + field(order.key()) + field(order.value()) + varint(order.headers().size());
    for (int i = 0; i < order.headers().size(); i++) {
      Header header = order.headers().get(i);
      record += field(header.name().getBytes(UTF_8)) + field(header.value());
    }
    return BATCH_BYTES + varint(record) + record;
  }

  private static long field(byte @Nullable [] bytes) {
    return bytes == null ? 1 : varint(bytes.length) + bytes.length;
  }

  /** The length of a number in Kafka's encoding: a sign bit, then seven bits a byte. */
  private static long varint(long number) {
    return (Long.SIZE - Long.numberOfLeadingZeros(number)) / 7L + 1;
  }
}
