package dev.orderproducer.kafka;

import dev.orderproducer.order.Order;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.common.TopicPartition;

/**
 * A topic, and the orders that it would not take or keep.
 *
 * @param id differs between a topic and one of the same name that replaced it
 * @param config empty where the cluster does not tell it; the checks that need it then give way
 */
public record Topic(String name, String id, int partitionCount, Map<String, String> config) {

  /** The id of a topic on a cluster that has no ids. */
  public static final String UNKNOWN_ID = "unknown";

  /** The id of a topic that is described as it would be created. */
  public static final String NOT_CREATED = "";

  public boolean exists() {
    return !id.equals(NOT_CREATED);
  }

  /** Refuses a name that Kafka would not take. */
  public static Optional<String> problemWithName(String name) {
    return name.matches("(?!\\.\\.?$)[a-zA-Z0-9._-]{1,249}")
        ? Optional.empty()
        : Optional.of(
            "'" + name + "' is not a topic name; use up to 249 of a-z, A-Z, 0-9, '.', '_' and '-'");
  }

  public List<TopicPartition> partitions() {
    return IntStream.range(0, partitionCount).mapToObj(p -> new TopicPartition(name, p)).toList();
  }

  /** A batch must also fit into one segment of the log. */
  public OptionalLong maxBatchBytes() {
    return LongStream.concat(number("max.message.bytes").stream(), number("segment.bytes").stream())
        .min();
  }

  public Optional<String> cleanupPolicy() {
    return Optional.ofNullable(config.get("cleanup.policy"));
  }

  public boolean isCompacted() {
    return cleanupPolicy().orElse("").contains("compact");
  }

  /** The settings that an order without a partition or a timestamp can break, parsed once. */
  public record Limits(long maxBatchBytes, boolean needsKey) {
    public boolean surelyAllow(Order order) {
      return order.partition() == null
          && order.timestamp() == null
          && (order.key() != null || !needsKey)
          && TopicRequirements.bytesInOwnBatch(order) <= maxBatchBytes;
    }
  }

  public Limits limits() {
    return new Limits(maxBatchBytes().orElse(Long.MAX_VALUE), isCompacted());
  }

  /**
   * Why the topic cannot meet the requirements, if it cannot. The advice is the last one for a
   * timestamp.
   */
  public Optional<Complaint> problemWith(
      TopicRequirements required, long nowMillis, Advice withoutTimestamps) {
    return problemWithContent(required)
        .or(() -> problemWithPreserved(required, nowMillis, withoutTimestamps));
  }

  /** Why the topic would refuse the orders for their sizes or keys. */
  public Optional<Complaint> problemWithContent(TopicRequirements required) {
    long limit = maxBatchBytes().orElse(Long.MAX_VALUE);
    if (required.batchBytes() > limit) {
      return Optional.of(
          new Complaint(
              String.format(
                  Locale.ROOT,
                  "the order takes %,d bytes and topic %s allows %,d",
                  required.batchBytes(),
                  name,
                  limit),
              "shorten it or raise the topic's "
                  + (number("max.message.bytes").orElse(-1) == limit
                      ? "max.message.bytes"
                      : "segment.bytes")));
    }
    if (required.keyless() && isCompacted()) {
      return Optional.of(
          new Complaint(
              "the order has no key and topic " + name + " is compacted", "give it a key"));
    }
    return Optional.empty();
  }

  private Optional<Complaint> problemWithPreserved(
      TopicRequirements required, long nowMillis, Advice withoutTimestamps) {
    if (required.partition() >= partitionCount) {
      return Optional.of(
          new Complaint(
              "topic %s has no partition %s".formatted(name, required.partition()),
              Advice.of("add partitions")
                  .joined(" or ", Advice.flag("--preserve", "do not --preserve them"))));
    }
    return required.oldest() > required.newest()
        ? Optional.empty()
        : problemWithTimes(required.oldest(), required.newest(), nowMillis)
            .map(complaint -> complaint.advising(complaint.advice().or(withoutTimestamps)));
  }

  private Optional<Complaint> problemWithTimes(long oldest, long newest, long now) {
    if ("LogAppendTime".equals(config.get("message.timestamp.type"))) {
      return Optional.of(
          new Complaint(
              "topic " + name + " replaces timestamps (message.timestamp.type)",
              "set that to CreateTime"));
    }
    long retention =
        cleanupPolicy().orElse("").contains("delete") ? number("retention.ms").orElse(-1) : -1;
    if (retention >= 0 && now - oldest > retention) {
      return badTime(oldest, "would delete it at once (retention.ms)")
          .map(
              complaint ->
                  complaint.advising(
                      Advice.of("if the time is right, raise the topic's retention.ms")));
    }
    if (now - oldest > number("message.timestamp.before.max.ms").orElse(Long.MAX_VALUE)) {
      return badTime(oldest, "takes none so old (message.timestamp.before.max.ms)");
    }
    long difference = number("message.timestamp.difference.max.ms").orElse(Long.MAX_VALUE);
    if (now - oldest > difference || newest - now > difference) {
      return badTime(
          now - oldest > difference ? oldest : newest,
          "takes none so far from now (message.timestamp.difference.max.ms)");
    }
    if (newest - now > number("message.timestamp.after.max.ms").orElse(Long.MAX_VALUE)) {
      return badTime(newest, "takes none so far ahead (message.timestamp.after.max.ms)");
    }
    return Optional.empty();
  }

  private Optional<Complaint> badTime(long timestamp, String consequence) {
    return Optional.of(
        new Complaint(
            "timestamp %s is %s, and topic %s %s"
                .formatted(timestamp, Instant.ofEpochMilli(timestamp), name, consequence),
            "mend it, or raise that limit"));
  }

  private OptionalLong number(String setting) {
    String value = config.get(setting);
    return value == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(value));
  }
}
