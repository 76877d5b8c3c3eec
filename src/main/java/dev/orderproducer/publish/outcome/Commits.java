package dev.orderproducer.publish.outcome;

import dev.orderproducer.lifecycle.FailureException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** What a producer's transactions add up to. An order counts only once its commit is confirmed. */
public final class Commits {
  private final Map<TopicPartition, PartitionTotal> partitions =
      new TreeMap<>(
          Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition));
  private final List<Receipt> receipts = new ArrayList<>();
  private @Nullable FailureException receiptsFailure;
  private long count;
  private long aborts;
  private Duration total = Duration.ZERO;
  private Duration longest = Duration.ZERO;

  public void add(Acknowledgements answers, Duration took) {
    count++;
    receipts.addAll(answers.first());
    for (PartitionTotal partition : answers.partitions()) {
      partitions.merge(partition.name(), partition, PartitionTotal::followedBy);
    }
    total = total.plus(took);
    longest = took.compareTo(longest) > 0 ? took : longest;
    try {
      answers.committed();
    } catch (FailureException e) {
      receiptsFailure = e;
    }
  }

  public void addAbort() {
    aborts++;
  }

  public long count() {
    return count;
  }

  public long orders() {
    return partitions.values().stream().mapToLong(PartitionTotal::orders).sum();
  }

  public long aborts() {
    return aborts;
  }

  /** A transaction lasts from its begin to the confirmation of its commit. */
  public Duration mean() {
    return total.dividedBy(Math.max(1, count));
  }

  public Duration longest() {
    return longest;
  }

  public Collection<PartitionTotal> partitions() {
    return Collections.unmodifiableCollection(partitions.values());
  }

  /** Only the first orders have a receipt here. They are in the input's sequence. */
  public List<Receipt> receipts() {
    return Collections.unmodifiableList(receipts);
  }

  /** Why a committed transaction's receipts were not written. */
  public Optional<FailureException> receiptsFailure() {
    return Optional.ofNullable(receiptsFailure);
  }
}
