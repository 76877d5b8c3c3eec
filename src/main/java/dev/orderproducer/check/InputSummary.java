package dev.orderproducer.check;

import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.problem.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the check has found.
 *
 * @param orders the good ones, committed or not
 * @param toSend the orders that this run will send
 * @param requirements what those orders ask of each of their topics
 * @param problems the first few that refuse the input, or if there are none, the first rejects
 * @param complete whether the read got to the end of every file
 */
public record InputSummary(
    long orders,
    long toSend,
    long largestTransactionBytes,
    Map<String, TopicRequirements> requirements,
    List<Problem> problems,
    long rejected,
    boolean complete) {
  public static final InputSummary UNREAD =
      new InputSummary(0, 0, 0, Map.of(), List.of(), 0, false);

  /** Adds up the summaries of a feed's files. */
  public static InputSummary sum(List<InputSummary> files) {
    Map<String, TopicRequirements> requirements = new LinkedHashMap<>();
    files.forEach(
        file ->
            file.requirements.forEach(
                (topic, own) -> requirements.merge(topic, own, TopicRequirements::and)));
    return new InputSummary(
        files.stream().mapToLong(InputSummary::orders).sum(),
        files.stream().mapToLong(InputSummary::toSend).sum(),
        files.stream().mapToLong(InputSummary::largestTransactionBytes).max().orElse(0),
        requirements,
        files.stream().flatMap(file -> file.problems.stream()).limit(ProblemList.LISTED).toList(),
        files.stream().mapToLong(InputSummary::rejected).sum(),
        files.stream().allMatch(InputSummary::complete));
  }

  /** A file needs no check if none of its orders is to be sent. */
  public static InputSummary unchecked(long orders) {
    return new InputSummary(orders, 0, 0, Map.of(), List.of(), 0, true);
  }

  /** The largest order's size in a batch of its own. */
  public long largestBatchBytes() {
    return requirements.values().stream().mapToLong(TopicRequirements::batchBytes).max().orElse(0);
  }
}
