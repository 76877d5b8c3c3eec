package dev.orderproducer.check;

import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.order.Problem;
import java.util.List;
import java.util.Map;

/**
 * What the first read found.
 *
 * @param orders the good ones, committed or not
 * @param toSend those of them that no earlier run has committed
 * @param requirements what the latter ask of each of their topics
 * @param problems the first few of {@code problemCount}, or if there are none, of the {@code
 *     rejected}
 * @param complete whether the read got to the end of every file
 */
public record InputSummary(
    long orders,
    long toSend,
    long largestTransactionBytes,
    Map<String, TopicRequirements> requirements,
    List<Problem> problems,
    long problemCount,
    long rejected,
    boolean complete) {
  public static final InputSummary UNREAD =
      new InputSummary(0, 0, 0, Map.of(), List.of(), 0, 0, false);

  /** The largest order's size in a batch of its own. */
  public long largestBatchBytes() {
    return requirements.values().stream().mapToLong(TopicRequirements::batchBytes).max().orElse(0);
  }
}
