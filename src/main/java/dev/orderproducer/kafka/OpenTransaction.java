package dev.orderproducer.kafka;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.wording.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A transaction that holds read_committed readers back. What the cluster would not tell is null.
 *
 * @param command the command line that ends it; null also for a writer that was seen to move on
 * @param firstOffsets where it starts in each partition that was asked about
 */
public record OpenTransaction(
    @Nullable String id,
    @Nullable String command,
    @Nullable Duration age,
    @Nullable Duration timeout,
    Map<TopicPartition, Long> firstOffsets) {

  static OpenTransaction unnamed(Map<TopicPartition, Long> firstOffsets) {
    return new OpenTransaction(null, null, null, null, firstOffsets);
  }

  public static String describe(List<OpenTransaction> open) {
    return open.stream().map(OpenTransaction::describe).collect(joining(" and "));
  }

  /** Gives the transaction's name, age and cure, to go in the middle of a sentence. */
  public String describe() {
    if (id == null) {
      return firstOffsets.entrySet().stream()
          .map(e -> e.getKey() + " at offset " + e.getValue())
          .collect(
              joining(", ", "an open transaction in ", " (the cluster does not tell us its id)"));
    }
    String since =
        age == null || timeout == null
            ? ""
            : "open for " + age.toSeconds() + "s of its " + Durations.format(timeout) + "; ";
    return "the open transaction "
        + id
        + " ("
        + since
        + (command == null
            ? "its writer is still at work"
            : "`" + command + "` aborts it, and fails a writer that is still alive")
        + ")";
  }
}
