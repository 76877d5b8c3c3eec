package dev.orderproducer.check;

import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Problem;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the good orders of one read add up to. */
final class OrderCounts {
  private final long commitEvery;
  private final Map<String, TopicRequirements.Builder> topics = new LinkedHashMap<>();
  private long orders;
  private long leftInTransaction;
  private long transactionBytes;
  private long largestTransactionBytes;

  OrderCounts(long commitEvery) {
    this.commitEvery = commitEvery;
  }

  /** Says whether it is the first for its topic. */
  boolean add(Order order) {
    orders++;
    if (leftInTransaction-- == 0) {
      leftInTransaction = commitEvery - 1;
      transactionBytes = 0;
    }
    transactionBytes += order.size() + Order.OVERHEAD_BYTES;
    largestTransactionBytes = Math.max(largestTransactionBytes, transactionBytes);
    TopicRequirements.Builder topic = topics.get(order.topic());
    if (topic == null) {
      topics.put(order.topic(), new TopicRequirements.Builder().add(order));
      return true;
    }
    topic.add(order);
    return false;
  }

  InputSummary summary(List<Problem> problems, long problemCount, long rejected, boolean complete) {
    Map<String, TopicRequirements> requirements = new LinkedHashMap<>();
    topics.forEach((name, builder) -> requirements.put(name, builder.build()));
    return new InputSummary(
        orders,
        largestTransactionBytes,
        Collections.unmodifiableMap(requirements),
        List.copyOf(problems),
        problemCount,
        rejected,
        complete);
  }
}
