package dev.orderproducer.publish;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.common.TopicPartition;

/** The figures of a run. An order counts only once its commit is confirmed. */
public final class Tally {
  private final Map<TopicPartition, Span> spans =
      new TreeMap<>(
          Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition));
  private final List<Receipt> receipts = new ArrayList<>();

  private long orders;
  private long skipped;
  private long commits;
  private long aborts;
  private Duration total = Duration.ZERO;
  private Duration longest = Duration.ZERO;

  void checked(long orders) {
    this.orders = orders;
  }

  void skip(long skipped) {
    this.skipped = skipped;
  }

  void commit(Receipts answers, Duration took) {
    commits++;
    receipts.addAll(answers.first());
    for (Span span : answers.spans()) {
      spans.merge(new TopicPartition(span.topic(), span.partition()), span, Span::followedBy);
    }

    total = total.plus(took);
    longest = took.compareTo(longest) > 0 ? took : longest;
  }

  void abort() {
    aborts++;
  }

  /** The orders in the input. */
  public long orders() {
    return orders;
  }

  /** The orders that earlier runs committed. */
  public long skipped() {
    return skipped;
  }

  /** The orders that this run committed. */
  public long committed() {
    return spans.values().stream().mapToLong(Span::orders).sum();
  }

  public long commits() {
    return commits;
  }

  public long aborts() {
    return aborts;
  }

  /** From a committed transaction's begin to its confirmation. */
  public Duration meanTransaction() {
    return total.dividedBy(Math.max(1, commits));
  }

  public Duration longestTransaction() {
    return longest;
  }

  public Collection<Span> spans() {
    return Collections.unmodifiableCollection(spans.values());
  }

  /** The receipts of the first committed orders, in input order. */
  public List<Receipt> receipts() {
    return Collections.unmodifiableList(receipts);
  }
}
