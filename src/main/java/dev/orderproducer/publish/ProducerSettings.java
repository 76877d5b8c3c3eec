package dev.orderproducer.publish;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.check.InputSummary;
import dev.orderproducer.kafka.Brokers;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.kafka.TopicRequirements;
import dev.orderproducer.ledger.OrderHash;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.plan.Plan;
import dev.orderproducer.settings.ClientSettings;
import dev.orderproducer.store.BookkeepingTopic;
import dev.orderproducer.store.LedgerWriter;
import dev.orderproducer.wording.Durations;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Fits the producer to the checked input and its topics, so that users need no tuning flags.
 *
 * @param keyBytes the most that one transaction writes to a feed's key topic
 */
record ProducerSettings(
    ClientSettings user,
    CommitOptions options,
    InputSummary input,
    Collection<Topic> topics,
    Collection<Topic> bookkeepingTopics,
    long keyBytes) {
  private static final Duration MIN_TIMEOUT = Duration.ofSeconds(1);
  private static final Duration BASE_TIMEOUT = Duration.ofSeconds(60);
  private static final Duration MAX_DEFAULT_TIMEOUT = Duration.ofMinutes(15);
  private static final long BYTES_PER_SECOND = 1_000_000;
  private static final long MAX_BUFFER_BYTES = 32 * 1024 * 1024;
  private static final long BUFFERED_REQUESTS_PER_PARTITION = 8;
  private static final long MIN_BATCH_BYTES = 16 * 1024;

  /** With its framing a request stays under 1,000,000 bytes, where some hosted clusters hang up. */
  private static final long REQUEST_BYTES = 950_000;

  /** A killed run holds readers back for its whole timeout, so a slow link gets only this much. */
  private static final Duration MAX_SLOW_LINK_TIME = Duration.ofMinutes(3);

  /** Above a broker's usual limit, and low enough for an unsendable record to be cheap. */
  private static final long MAX_REQUEST_BYTES = 128 * 1024 * 1024;

  private static final long LINGER_MILLIS = 20;

  /** The client judges a record by an estimate that is up to this much above its size. */
  private static final long ESTIMATE_BYTES = 21;

  static ProducerSettings forPlan(
      ClientSettings user, CommitOptions options, Plan plan, Terms terms) {
    List<InputSummary> inputs =
        plan.deliveries().stream().map(delivery -> delivery.checked().summary()).toList();
    InputSummary input = InputSummary.sum(inputs);
    long mostOrders =
        Math.min(
            options.commitEvery(), inputs.stream().mapToLong(InputSummary::toSend).max().orElse(0));
    long mostAddedKeys =
        plan.backfills().stream().mapToLong(backfill -> backfill.orders().orders()).max().orElse(0);
    long keyBytes =
        Math.max(
            mostOrders * OrderHash.BYTES,
            Math.min(mostAddedKeys * OrderHash.BYTES, LedgerWriter.MAX_ADDED_KEY_BYTES));
    return new ProducerSettings(
        user,
        options,
        input,
        input.requirements().keySet().stream().map(plan.preparations().topics()::get).toList(),
        plan.preparations().bookkeepingTopics().values(),
        terms.oncePer().comparesKeys() ? keyBytes : 0);
  }

  static ProducerSettings forCheckpointsAlone(
      ClientSettings user, CommitOptions options, List<Topic> bookkeepingTopics) {
    return new ProducerSettings(
        user, options, InputSummary.UNREAD, List.of(), bookkeepingTopics, 0);
  }

  Duration transactionTimeout() {
    return chosenTimeout().orElseGet(this::defaultTimeout);
  }

  /** Refuses now what the client or initTransactions would. Asks only where the answer matters. */
  void requireUsable(Cluster cluster) {
    Duration wanted = transactionTimeout();
    Optional<Duration> max =
        chosenTimeout().isEmpty() && options.hold().isZero()
            ? Optional.empty()
            : brokersMaximum(cluster).filter(most -> most.compareTo(wanted) < 0);
    var unused = with(max.isPresent() ? lowered(wanted, max) : wanted);
  }

  private static Optional<Duration> brokersMaximum(Cluster cluster) {
    Optional<Duration> max = new Brokers(cluster).maxTransactionTimeout();
    if (max.isEmpty()) {
      cluster
          .notes()
          .note(
              "Kafka does not tell the broker's "
                  + Brokers.MAX_TRANSACTION_TIMEOUT
                  + ", so the transaction's timeout is not checked beforehand.");
    }
    return max;
  }

  /** The broker's maximum, or half of what it rejected where we may not read that. */
  Duration lowered(Duration rejected, Optional<Duration> brokersMaximum) {
    Optional<Duration> max = brokersMaximum.filter(m -> m.compareTo(rejected) < 0);
    if (chosenTimeout().isPresent() || rejected.compareTo(MIN_TIMEOUT) <= 0) {
      throw new RefusalException(
          String.format(
              "The transaction timeout of %s is above the broker's %s%s; lower"
                  + " --transaction-timeout.",
              Durations.format(rejected),
              Brokers.MAX_TRANSACTION_TIMEOUT,
              max.map(m -> " of " + Durations.format(m)).orElse("")));
    }
    return max.orElse(rejected.dividedBy(2));
  }

  /** The timeout that the user chose, by flag or by property. */
  private Optional<Duration> chosenTimeout() {
    return Optional.ofNullable(options.timeout())
        .or(
            () ->
                user.number("transaction.timeout.ms").stream()
                    .mapToObj(Duration::ofMillis)
                    .findFirst());
  }

  private Duration defaultTimeout() {
    long bytes = input.largestTransactionBytes() + keyBytes;
    Duration timeout =
        BASE_TIMEOUT
            .plusSeconds(bytes / BYTES_PER_SECOND)
            .plus(Collections.min(List.of(MAX_SLOW_LINK_TIME, onASlowLink(bytes))))
            .plus(options.hold());
    return timeout.compareTo(MAX_DEFAULT_TIMEOUT) < 0 ? timeout : MAX_DEFAULT_TIMEOUT;
  }

  private static Duration onASlowLink(long bytes) {
    return Duration.ofSeconds(bytes / ClientSettings.SLOW_BYTES_PER_SECOND);
  }

  /** How much longer than {@code --timeout} an answer may take, since an order cannot be split. */
  Duration timeForLargestOrder() {
    return onASlowLink(input.largestBatchBytes());
  }

  SendWindow sendWindow() {
    return new SendWindow(user.compresses(), partitions(), needsOwnBatch());
  }

  private long partitions() {
    return topics.stream().mapToLong(Topic::partitionCount).reduce(Long::sum).orElse(1);
  }

  /** A record too large for the client, which refuses it by itself. Its headers share one array. */
  Order unsendable(String topic) {
    byte[] part = new byte[64 * 1024];
    int parts = requestBytes() / part.length + 1;
    return new Order(topic, null, null, Collections.nCopies(parts, new Header("", part)), 0, null);
  }

  Map<String, Object> with(Duration transactionTimeout) {
    if (options.hold().compareTo(transactionTimeout) >= 0) {
      throw new RefusalException(
          "--hold %s would outlast the transaction's timeout of %s; shorten it."
              .formatted(Durations.format(options.hold()), Durations.format(transactionTimeout)));
    }

    long transaction = transactionTimeout.toMillis();
    // A lost commit reply is asked for again after one request timeout, so several must fit.
    long request =
        user.number("request.timeout.ms")
            .orElse(
                Math.max(
                    1000, Math.min(30_000 + timeForLargestOrder().toMillis(), transaction / 3)));
    long linger = user.number("linger.ms").orElse(LINGER_MILLIS);
    long buffer = roomForLargestOrder("buffer.memory", bufferBytes());
    long delivery = Math.min(Integer.MAX_VALUE, Math.max(transaction, request + linger));
    Map<String, Object> tuning = new HashMap<>();
    tuning.put("linger.ms", linger);
    tuning.put("buffer.memory", buffer);
    // Lets the system size the socket's buffer, which by default holds less than a batch.
    tuning.put("send.buffer.bytes", -1);

    // Our own deadlines end every wait.
    tuning.put("max.block.ms", Integer.MAX_VALUE);
    tuning.put("request.timeout.ms", (int) request);
    tuning.put("delivery.timeout.ms", (int) delivery);
    Map<String, Object> settings = user.producer(tuning);
    // A size that the user has chosen suits the orders' topics, and knows nothing of ours.
    settings.put(
        "batch.size",
        (int)
            Math.min(
                user.number("batch.size").orElse(batchBytes(buffer)), bookkeepingBatchBytes()));
    settings.put("max.request.size", requestBytes());
    settings.put("transactional.id", options.id().name());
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
      if (requireNonNull(input.requirements().get(topic.name())).batchBytes() > safe) {
        tight.put(topic.name(), safe);
      }
    }
    return order ->
        tight.containsKey(order.topic())
            && TopicRequirements.of(order).batchBytes() > tight.get(order.topic());
  }

  /**
   * The client has at most five requests under way for a partition. A much longer queue would only
   * keep orders in the heap while they wait for a slow link.
   */
  private long bufferBytes() {
    return Math.min(
        MAX_BUFFER_BYTES, BUFFERED_REQUESTS_PER_PARTITION * requestBytes() * partitions());
  }

  private int requestBytes() {
    return (int)
        Math.min(MAX_REQUEST_BYTES, roomForLargestOrder("max.request.size", REQUEST_BYTES));
  }

  /**
   * For each topic, the latest timestamp in an answer that is one of ours, and not the broker's. If
   * the topic's timestamp type is unknown, only a timestamp no later than the input's newest is
   * surely ours.
   */
  Map<String, Long> ownTimestampsUpTo() {
    Map<String, Long> latest = new HashMap<>();
    for (Topic topic : topics) {
      latest.put(
          topic.name(),
          "CreateTime".equals(topic.config().get("message.timestamp.type"))
              ? Long.MAX_VALUE
              : requireNonNull(input.requirements().get(topic.name())).newest());
    }
    return latest;
  }

  private long roomForLargestOrder(String setting, long usual) {
    long needed = ESTIMATE_BYTES + input.largestBatchBytes();
    long room = user.number(setting).orElse(Math.max(usual, needed));
    if (room < needed) {
      throw new RefusalException(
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
    long margin = compressionMargin();
    return topics.stream()
        .mapToLong(topic -> topic.maxBatchBytes().orElse(MIN_BATCH_BYTES * margin) / margin)
        .reduce(Math.min(share, buffer), Math::min);
  }

  private long bookkeepingBatchBytes() {
    return bookkeepingTopics.stream()
        .mapToLong(topic -> topic.limits().maxBatchBytes() / compressionMargin())
        .reduce(Integer.MAX_VALUE, Math::min);
  }

  /**
   * The client only estimates a compressed batch's size, and may be far out if the data changes.
   */
  private long compressionMargin() {
    return user.compresses() ? 4 : 1;
  }

  /** The plan has only estimated the size of a checkpoint. */
  void requireRoomFor(Order checkpoint) {
    long needed = TopicRequirements.of(checkpoint).batchBytes() + ESTIMATE_BYTES;
    bookkeepingTopics.stream()
        .filter(topic -> topic.name().equals(checkpoint.topic()))
        .forEach(topic -> BookkeepingTopic.requireRoom(topic, needed));
  }
}
