package dev.orderproducer.publish.outcome;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.load.SchemaHistory;
import dev.orderproducer.load.SchemaUse;
import dev.orderproducer.run.FailureException;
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

/** The figures of a run. An order counts only once its commit is confirmed. */
public final class Totals {
  private final Map<TopicPartition, PartitionTotal> partitions =
      new TreeMap<>(
          Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition));
  private final List<Receipt> receipts = new ArrayList<>();

  private InputSummary input = InputSummary.UNREAD;
  private boolean commitInDoubt;
  private @Nullable String fenceCommand;
  private String howToFindOut = "Look with consume, or rerun a load.";
  private SchemaHistory encoding = SchemaHistory.PLAIN;
  private @Nullable FailureException receiptsFailure;
  private boolean planned;
  private long skipped;
  private long commits;
  private long aborts;
  private Duration total = Duration.ZERO;
  private Duration longest = Duration.ZERO;

  public void checked(InputSummary input) {
    this.input = input;
  }

  public void encoded(SchemaHistory encoding) {
    this.encoding = encoding;
  }

  public List<SchemaUse> schemas() {
    return encoding.uses();
  }

  /** Notes that the run was only to find out what it would do. */
  public void planned() {
    planned = true;
  }

  boolean isPlan() {
    return planned;
  }

  /** Why a committed transaction's receipts were not written. */
  public Optional<FailureException> receiptsFailure() {
    return Optional.ofNullable(receiptsFailure);
  }

  /** The orders that are known neither to earlier runs nor to this one as committed. */
  public long pending() {
    return orders() - skipped - committed();
  }

  public void skip(long skipped) {
    this.skipped = skipped;
  }

  public void commitCalled() {
    commitInDoubt = true;
  }

  public void stillInDoubt(String howToFindOut) {
    this.howToFindOut = howToFindOut;
  }

  public void committed(Acknowledgements answers, Duration took) {
    commitInDoubt = false;
    commits++;
    receipts.addAll(answers.first());
    for (PartitionTotal partition : answers.partitions()) {
      partitions.merge(
          new TopicPartition(partition.topic(), partition.partition()),
          partition,
          PartitionTotal::followedBy);
    }

    total = total.plus(took);
    longest = took.compareTo(longest) > 0 ? took : longest;
    try {
      answers.committed();
    } catch (FailureException e) {
      receiptsFailure = e;
    }
  }

  /** Takes the command that ends the transaction, or null if it is known to have ended. */
  public void aborted(@Nullable String fenceCommand) {
    this.fenceCommand = fenceCommand;
    commitInDoubt = false;
    aborts++;
  }

  public boolean commitInDoubt() {
    return commitInDoubt;
  }

  String howToFindOut() {
    return howToFindOut;
  }

  /** What the user must know of an abort that Kafka did not confirm. */
  public Optional<String> unconfirmedAbort() {
    return Optional.ofNullable(fenceCommand)
        .map(
            command ->
                "The abort was not confirmed, so readers may be held back until the transaction"
                    + " times out or you run `"
                    + command
                    + "`.");
  }

  public InputSummary input() {
    return input;
  }

  /** The orders in the input. */
  public long orders() {
    return input.orders();
  }

  /** The orders that earlier runs committed. */
  public long skipped() {
    return skipped;
  }

  /** The orders that this run committed. */
  public long committed() {
    return partitions.values().stream().mapToLong(PartitionTotal::orders).sum();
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

  public Collection<PartitionTotal> partitions() {
    return Collections.unmodifiableCollection(partitions.values());
  }

  /** The receipts of the first committed orders, in input order. */
  public List<Receipt> receipts() {
    return Collections.unmodifiableList(receipts);
  }
}
