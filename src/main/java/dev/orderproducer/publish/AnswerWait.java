package dev.orderproducer.publish;

import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.publish.outcome.Acknowledgements;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;

/** Tells a slow broker from a silent one: the wait starts again with every answer. */
final class AnswerWait {
  private final Acknowledgements answers;
  private final Supplier<Map<MetricName, ? extends Metric>> metrics;
  private final Duration patience;
  private long answered;
  private Deadline deadline;
  private boolean extended;

  AnswerWait(
      Acknowledgements answers,
      Supplier<Map<MetricName, ? extends Metric>> metrics,
      Duration patience) {
    this.answers = answers;
    this.metrics = metrics;
    this.patience = patience;
    this.answered = answers.answered();
    this.deadline = Deadline.after(patience);
  }

  boolean over() {
    if (answers.answered() != answered) {
      answered = answers.answered();
      deadline = Deadline.after(patience);
      extended = false;
    } else if (deadline.passed() && !extended) {
      deadline = Deadline.after(throttle());
      extended = true;
    }
    return deadline.passed() && extended;
  }

  /** The longest that a quota has lately told the client to wait. */
  private Duration throttle() {
    for (Metric metric : metrics.get().values()) {
      if (metric.metricName().name().equals("produce-throttle-time-max")
          && metric.metricValue() instanceof Double millis
          && millis > 0) {
        return Duration.ofMillis(millis.longValue());
      }
    }
    return Duration.ZERO;
  }
}
