package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.cluster.ClientSettings;
import dev.orderproducer.cluster.Cluster;
import dev.orderproducer.cluster.Demand;
import dev.orderproducer.cluster.Durations;
import dev.orderproducer.cluster.Topic;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Refusal;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** Fits the producer to the checked input and its topics, so that users need no tuning flags. */
record ProducerSettings(Cluster cluster, Plan plan, InputCheck input, Collection<Topic> topics) {
  private static final Duration BASE_TIMEOUT = Duration.ofSeconds(60);
  private static final Duration MAX_DEFAULT_TIMEOUT = Duration.ofMinutes(15);
  private static final long BYTES_PER_SECOND = 1_000_000;
  private static final long BUFFER_BYTES = 32 * 1024 * 1024;
  private static final long MIN_BATCH_BYTES = 16 * 1024;

  /** With its framing a request stays under 1,000,000 bytes, where some hosted clusters hang up. */
  private static final long REQUEST_BYTES = 950_000;

  /** Half the speed of the slowest link that is meant to work without a flag. */
  private static final long SLOW_BYTES_PER_SECOND = 25_000;

  /** A killed run holds readers back for its whole timeout, so a slow link gets only this much. */
  private static final Duration MAX_SLOW_LINK_TIME = Duration.ofMinutes(3);

  private static final long LINGER_MILLIS = 20;

  /** The client judges a record by an estimate that is up to this much above its size. */
  private static final long ESTIMATE_BYTES = 21;

  /** The timeout that the user chose, by flag or by property. */
  Optional<Duration> chosenTimeout() {
    OptionalLong property = cluster.settings().number("transaction.timeout.ms");
    return Optional.ofNullable(plan.transactionTimeout())
        .or(() -> property.stream().mapToObj(Duration::ofMillis).findFirst());
  }

  Duration defaultTimeout() {
    Duration timeout =
        BASE_TIMEOUT
            .plusSeconds(input.largestTransactionBytes() / BYTES_PER_SECOND)
            .plus(
                Collections.min(
                    List.of(MAX_SLOW_LINK_TIME, onASlowLink(input.largestTransactionBytes()))))
            .plus(plan.hold());
    return timeout.compareTo(MAX_DEFAULT_TIMEOUT) < 0 ? timeout : MAX_DEFAULT_TIMEOUT;
  }

  private static Duration onASlowLink(long bytes) {
    return Duration.ofSeconds(bytes / SLOW_BYTES_PER_SECOND);
  }

  /** How much longer than {@code --timeout} an answer may take, since an order cannot be split. */
  Duration timeForLargestOrder() {
    return onASlowLink(largestBatch());
  }

  private long largestBatch() {
    return input.demands().values().stream().mapToLong(Demand::batchBytes).max().orElse(0);
  }

  SendWindow sendWindow() {
    return new SendWindow(cluster.settings().compresses(), partitions(), needsOwnBatch());
  }

  private long partitions() {
    return topics.stream().mapToLong(Topic::partitionCount).sum();
  }

  /** A record too large for the client, which refuses it by itself. Its headers share one array. */
  Order unsendable() {
    byte[] part = new byte[64 * 1024];
    int parts = (int) (roomForLargestOrder("max.request.size", REQUEST_BYTES) / part.length) + 1;
    return new Order(
        topics.iterator().next().name(),
        null,
        null,
        Collections.nCopies(parts, new Header("", part)),
        0,
        null);
  }

  Map<String, Object> with(Duration transactionTimeout) {
    if (plan.hold().compareTo(transactionTimeout) >= 0) {
      throw new Refusal(
          "--hold %s would outlast the transaction's timeout of %s; shorten it."
              .formatted(Durations.format(plan.hold()), Durations.format(transactionTimeout)));
    }
    ClientSettings user = cluster.settings();
    long transaction = transactionTimeout.toMillis();
    // A lost commit reply is asked for again after one request timeout, so several must fit.
    long request =
        user.number("request.timeout.ms")
            .orElse(
                Math.max(
                    1000, Math.min(30_000 + timeForLargestOrder().toMillis(), transaction / 3)));
    long linger = user.number("linger.ms").orElse(LINGER_MILLIS);
    long buffer = roomForLargestOrder("buffer.memory", BUFFER_BYTES);
    Map<String, Object> settings =
        user.producer(
            Map.of(
                "linger.ms",
                linger,
                "buffer.memory",
                buffer,
                // Lets the system size the socket's buffer, which by default holds less than a
                // batch.
                "send.buffer.bytes",
                -1,
                "batch.size",
                (int) batchBytes(buffer),
                "max.request.size",
                (int) roomForLargestOrder("max.request.size", REQUEST_BYTES),
                // Our own deadlines end every wait.
                "max.block.ms",
                Integer.MAX_VALUE,
                "request.timeout.ms",
                (int) request,
                "delivery.timeout.ms",
                (int) Math.min(Integer.MAX_VALUE, Math.max(transaction, request + linger))));
    settings.put("transactional.id", plan.transactionalId());
    settings.put("transaction.timeout.ms", (int) transaction);
    return settings;
  }

  /**
   * The orders so near their topic's limit that each needs a batch to itself. The client sizes such
   * a batch by its estimate, so a tiny order could join it and push it over the limit; the client
   * would then split it into the same batch, for ever.
   */
  private Predicate<Order> needsOwnBatch() {
    Map<String, Long> tight = new HashMap<>();
    for (Topic topic : topics) {
      long safe = topic.maxBatchBytes().orElse(Long.MAX_VALUE) - ESTIMATE_BYTES;
      if (requireNonNull(input.demands().get(topic.name())).batchBytes() > safe) {
        tight.put(topic.name(), safe);
      }
    }
    return order ->
        tight.containsKey(order.topic())
            && new Demand().add(order).batchBytes() > tight.get(order.topic());
  }

  private long roomForLargestOrder(String setting, long usual) {
    long needed = ESTIMATE_BYTES + largestBatch();
    long room = cluster.settings().number(setting).orElse(Math.max(usual, needed));
    if (room < needed) {
      throw new Refusal(
          String.format(
              "The largest order needs %s bytes but your settings have %s=%s; raise or remove it.",
              needed, setting, room));
    }
    return room;
  }

  /**
   * Large batches are fast, but each must fit its topic, and all partitions' must fit the buffer.
   */
  private long batchBytes(long buffer) {

    long share = Math.max(MIN_BATCH_BYTES, Math.min(REQUEST_BYTES, buffer / (4 * partitions())));
    // The client only estimates a compressed batch's size, and may be far out when the data
    // changes.
    long margin = cluster.settings().compresses() ? 4 : 1;
    return topics.stream()
        .mapToLong(
            topic ->
                topic.maxBatchBytes().stream()
                    .map(limit -> limit / margin)
                    .findFirst()
                    .orElse(MIN_BATCH_BYTES))
        .reduce(Math.min(share, buffer), Math::min);
  }
}
