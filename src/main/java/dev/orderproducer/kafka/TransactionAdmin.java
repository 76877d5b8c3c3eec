package dev.orderproducer.kafka;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.lifecycle.RefusalException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.FenceProducersOptions;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;

/** Other producers' transactions: finds the open ones, and fences them. */
public final class TransactionAdmin {
  private final Cluster cluster;

  public TransactionAdmin(Cluster cluster) {
    this.cluster = cluster;
  }

  /**
   * Ends what an id has open and shuts out its producer. Says if one was open, where the cluster
   * tells.
   */
  public Optional<Boolean> fence(String id) {
    Optional<TransactionDescription> before =
        Cluster.unlessRefused(
            () ->
                cluster.ask(
                    Coordinator.TRANSACTION,
                    admin -> admin.describeTransactions(List.of(id)).description(id)),
            reason -> {
              // Fencing it would succeed, and leave the readers that the user meant to free still
              // waiting.
              if (reason instanceof TransactionalIdNotFoundException) {
                throw new RefusalException(
                    "The cluster knows no transactional id "
                        + id
                        + "; status shows the open ones.");
              }
            });
    // The client also uses this as a transaction timeout, which the broker must accept.
    long millis =
        Math.min(
            cluster.timeout().toMillis(),
            before.map(TransactionDescription::transactionTimeoutMs).orElse(Long.MAX_VALUE));
    FenceProducersOptions options = new FenceProducersOptions().timeoutMs((int) millis);
    Acl.transactionalId(id)
        .neededFor(
            () ->
                cluster.ask(
                    Coordinator.TRANSACTION,
                    admin -> admin.fenceProducers(List.of(id), options).epochId(id)));
    return before.map(description -> description.state() == TransactionState.ONGOING);
  }

  /** Empty where the cluster does not tell. A producer gets a coordinator with its first marker. */
  public Optional<Set<TransactionalWriter>> writers(Collection<TopicPartition> partitions) {
    return cluster
        .askOptional(admin -> admin.describeProducers(partitions).all())
        .map(
            states -> {
              Set<TransactionalWriter> writers = new HashSet<>();
              states.forEach(
                  (partition, state) -> {
                    for (ProducerState producer : state.activeProducers()) {
                      OptionalLong start = producer.currentTransactionStartOffset();
                      if (start.isPresent() || producer.coordinatorEpoch().isPresent()) {
                        writers.add(
                            new TransactionalWriter(
                                partition,
                                producer.producerId(),
                                producer.producerEpoch(),
                                producer.lastSequence(),
                                producer.lastTimestamp(),
                                start));
                      }
                    }
                  });
              return writers;
            });
  }

  /**
   * The open transactions that start before these offsets.
   *
   * @param earlier the {@link #writers} of a while ago, which show who has moved on since
   */
  public List<OpenTransaction> openBefore(
      Map<TopicPartition, Long> ends, Optional<Set<TransactionalWriter>> earlier) {
    Map<TopicPartition, Long> stable = new HashMap<>(cluster.topics().stableOffsets(ends.keySet()));
    stable.entrySet().removeIf(e -> e.getValue() >= requireNonNull(ends.get(e.getKey())));
    if (stable.isEmpty()) {
      return List.of();
    }
    Optional<Set<TransactionalWriter>> now = writers(ends.keySet());
    if (now.isEmpty()) {
      return List.of(OpenTransaction.unnamed(stable));
    }
    Map<Long, Map<TopicPartition, Long>> starts = new TreeMap<>();
    Set<Long> moved = new HashSet<>();
    for (TransactionalWriter writer : now.get()) {
      long start = writer.openSince().orElse(Long.MAX_VALUE);
      if (start < requireNonNull(ends.get(writer.partition()))) {
        starts.computeIfAbsent(writer.id(), id -> new HashMap<>()).put(writer.partition(), start);
      }
      if (earlier.isPresent() && !earlier.get().contains(writer)) {
        moved.add(writer.id());
      }
    }
    return named(starts, moved);
  }

  private List<OpenTransaction> named(
      Map<Long, Map<TopicPartition, Long>> starts, Set<Long> moved) {
    if (starts.isEmpty()) {
      return List.of();
    }
    ListTransactionsOptions filter =
        new ListTransactionsOptions().filterProducerIds(starts.keySet());
    Map<Long, TransactionListing> listings = new HashMap<>();
    cluster
        .askOptional(admin -> admin.listTransactions(filter).all())
        .orElse(List.of())
        .forEach(listing -> listings.put(listing.producerId(), listing));
    List<OpenTransaction> open = new ArrayList<>();
    starts.forEach(
        (producer, offsets) -> {
          TransactionListing listing = listings.get(producer);
          if (listing == null) {
            open.add(OpenTransaction.unnamed(offsets));
          } else if (listing.state() == TransactionState.ONGOING) {
            // In any other state it has ended, and its markers are on their way.
            open.add(described(listing.transactionalId(), offsets, moved.contains(producer)));
          }
        });
    return open;
  }

  private OpenTransaction described(String id, Map<TopicPartition, Long> offsets, boolean moved) {
    String command = moved ? null : cluster.settings().commands().fence(id);
    long now = System.currentTimeMillis();
    return cluster
        .askOptional(admin -> admin.describeTransactions(List.of(id)).description(id))
        .map(
            found ->
                new OpenTransaction(
                    id,
                    command,
                    Duration.ofMillis(
                        Math.max(0, now - found.transactionStartTimeMs().orElse(now))),
                    Duration.ofMillis(found.transactionTimeoutMs()),
                    offsets))
        .orElseGet(() -> new OpenTransaction(id, command, null, null, offsets));
  }
}
