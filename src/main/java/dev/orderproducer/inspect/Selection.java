package dev.orderproducer.inspect;

import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.order.Order;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.jspecify.annotations.Nullable;

/**
 * Which orders {@code consume} prints. A null part sets no limit.
 *
 * @param wanted null for all
 * @param group whose offsets to start at and to move
 */
public record Selection(
    String topic,
    IsolationLevel isolation,
    @Nullable String group,
    @Nullable Moment since,
    @Nullable Moment until,
    @Nullable Integer last,
    @Nullable Predicate<Order> wanted) {
  /** One end of a range: a timestamp, or {@link #NOW}. */
  public record Moment(long millis) {
    /** No timestamp, but the high watermarks at the start. */
    public static final Moment NOW = new Moment(Long.MIN_VALUE);

    public boolean isNow() {
      return equals(NOW);
    }
  }

  /** Whether the user named a range, and so accepts that it may split a transaction. */
  public boolean isRange() {
    return since != null || until != null || last != null;
  }

  boolean includes(ConsumerRecord<byte[], byte[]> record) {
    long timestamp = record.timestamp();
    return (since == null || timestamp >= since.millis())
        && (until == null || until.isNow() || timestamp < until.millis())
        && (wanted == null || wanted.test(TopicReader.toOrder(record)));
  }
}
