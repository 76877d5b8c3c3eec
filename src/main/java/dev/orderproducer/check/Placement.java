package dev.orderproducer.check;

import dev.orderproducer.kafka.KeyPartitioner;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Which partitions a run's keys go to.
 *
 * @param partitioner the name of a {@link KeyPartitioner}, or of a class
 */
public record Placement(String partitioner) {
  private static final String JAVAS = KeyPartitioner.MURMUR2_RANDOM.toString();

  /** A load goes on with the partitioner of its first commit. */
  static Placement of(Flags ofRun, Ledger ledger, Notes notes) {
    Optional<String> named =
        ofRun.valueOf(LoadFlag.PARTITIONER).map(name -> name.toLowerCase(Locale.ROOT));
    Optional<String> stored = Optional.ofNullable(ledger.settings().partitioner());
    if (stored.isPresent() && named.isPresent() && !stored.equals(named)) {
      notes.say(
          "The load keeps the partitioner that it began with, %s, and not %s."
              .formatted(stored.get(), named.get()));
    }
    return new Placement(
        stored.or(() -> ofRun.valueOf(LoadFlag.PARTITIONER_CLASS)).or(() -> named).orElse(JAVAS));
  }

  public boolean isDefault() {
    return partitioner.equals(JAVAS);
  }

  public Optional<String> partitionerClass() {
    return Optional.of(partitioner).filter(name -> KeyPartitioner.named(name).isEmpty());
  }

  /** A step of the second read. Java's client places keys by itself. */
  OrderEncoder placing(Map<String, Topic> topics) {
    KeyPartitioner other =
        KeyPartitioner.named(partitioner).filter(named -> !partitioner.equals(JAVAS)).orElse(null);
    return other == null
        ? OrderEncoder.NONE
        : (order, row) ->
            order.key() == null || order.partition() != null || !topics.containsKey(order.topic())
                ? order
                : new Order(
                    order.topic(),
                    order.key(),
                    order.value(),
                    order.headers(),
                    other.partition(order.key(), topics.get(order.topic()).partitionCount()),
                    order.timestamp());
  }
}
