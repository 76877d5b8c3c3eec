package dev.orderproducer.check;

import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.order.Problem;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.wording.Count;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the first read found.
 *
 * @param requirements what the orders ask of each of their topics
 * @param problems the first few of {@code problemCount}, or if there are none, of the {@code
 *     rejected}
 * @param complete whether the read got to the end of every file
 */
public record InputSummary(
    long orders,
    long largestTransactionBytes,
    Map<String, TopicRequirements> requirements,
    List<Problem> problems,
    long problemCount,
    long rejected,
    boolean complete) {
  public static final InputSummary UNREAD =
      new InputSummary(0, 0, Map.of(), List.of(), 0, 0, false);

  /** Refuses the run if anything is wrong. Takes the count that the user expects, if any. */
  public void requireSound(@Nullable Long expected, long maxRejects) {
    List<String> listed = problems.stream().map(Problem::toString).toList();
    if (problemCount > 0) {
      throw new RefusalException(
          "Found "
              + Count.of(problemCount, "problem")
              + " in the input"
              + (complete ? "" : ", and the rest was not checked")
              + (problemCount > problems.size() ? "; --verbose lists all." : "."),
          listed);
    }
    if (rejected > maxRejects || (rejected > 0 && orders == 0)) {
      throw new RefusalException(
          "Found "
              + Count.of(rejected, "bad order")
              + (orders == 0 ? " and no good one" : ", and --max-rejects is " + maxRejects)
              + "; check that the input and its flags are right.",
          listed);
    }
    if (expected != null && expected != orders + rejected) {
      throw new RefusalException(
          "--expect is %s but the input holds %s; check that the export is complete."
              .formatted(expected, orders + rejected));
    }
  }

  /** The largest order's size in a batch of its own. */
  public long largestBatchBytes() {
    return requirements.values().stream().mapToLong(TopicRequirements::batchBytes).max().orElse(0);
  }
}
