package dev.orderproducer.cluster;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A transaction that holds read_committed readers back. What the cluster would not tell is null.
 *
 * @param firstOffsets where it starts in each partition that was asked about
 */
public record OpenTransaction(
    @Nullable String id,
    @Nullable Duration age,
    @Nullable Duration timeout,
    Map<TopicPartition, Long> firstOffsets) {

  /** The command that ends it. */
  public @Nullable String command() {
    return id == null ? null : Commands.fence(id);
  }

  /** Its name, age and cure, to go in the middle of a sentence. */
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
    return "the open transaction " + id + " (" + since + "`" + command() + "` ends it)";
  }
}
