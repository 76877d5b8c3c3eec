package dev.orderproducer.cluster;

import dev.orderproducer.order.Refusal;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/** Puts a failure into one or two sentences that name the cause and the cure. */
final class Explanation {
  private final Cluster cluster;

  Explanation(Cluster cluster) {
    this.cluster = cluster;
  }

  String of(Throwable failure) {
    if (failure instanceof Failure || failure instanceof Refusal) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof Stuck || Causes.include(failure, TimeoutException.class)) {
      String seen =
          failure instanceof Stuck
              ? String.valueOf(failure.getMessage())
              : "Kafka timed out: " + Causes.rootMessage(failure) + ".";
      return new Diagnosis(cluster).cause().orElse(seen);
    }
    if (Causes.include(failure, OutOfMemoryError.class)) {
      return "Java ran out of memory; give it more with -Xmx.";
    }
    if (failure instanceof KafkaException) {
      return "Kafka reported: " + Causes.rootMessage(failure) + ".";
    }
    return "Unexpected " + failure + "; --verbose shows where.";
  }
}
