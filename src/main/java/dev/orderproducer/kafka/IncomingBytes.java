package dev.orderproducer.kafka;

import java.util.Map;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;

/** Tells a slow link from a silent broker, by the bytes that a consumer has received. */
final class IncomingBytes {
  /** A broker with nothing to give answers at once and in a few bytes, which is no progress. */
  private static final long LEAST_PROGRESS = 1024;

  private final Metric bytes;
  private final Metric replies;
  private final Metric closedConnections;
  private long bytesAtLastProgress;
  private long repliesSeen;
  private long closedAtStart;

  IncomingBytes(Map<MetricName, ? extends Metric> metrics) {
    this.bytes = named("incoming-byte-total", metrics);
    this.replies = named("response-total", metrics);
    this.closedConnections = named("connection-close-total", metrics);
  }

  private static Metric named(String name, Map<MetricName, ? extends Metric> metrics) {
    return metrics.values().stream()
        .filter(
            metric ->
                metric.metricName().group().equals("consumer-metrics")
                    && metric.metricName().name().equals(name))
        .findAny()
        .orElseThrow();
  }

  private static long count(Metric metric) {
    return ((Number) metric.metricValue()).longValue();
  }

  long total() {
    return count(bytes);
  }

  void startWait() {
    closedAtStart = count(closedConnections);
  }

  /**
   * Whether more of one long reply has come. Once a connection is lost this says no, because a
   * reply that always breaks off would otherwise be waited for without end.
   */
  boolean replyHasGrown() {
    boolean sameReply = count(replies) == repliesSeen;
    boolean grown = total() - bytesAtLastProgress >= LEAST_PROGRESS;
    if (grown || !sameReply) {
      bytesAtLastProgress = total();
      repliesSeen = count(replies);
    }
    return sameReply && grown && count(closedConnections) == closedAtStart;
  }
}
