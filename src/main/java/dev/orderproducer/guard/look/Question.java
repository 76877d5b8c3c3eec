package dev.orderproducer.guard.look;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.order.WireFormat;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a run needs to know of one topic, because no flag has settled it.
 *
 * @param plain the parts that would go out as plain text
 * @param encodedByDefault whether the values would get the latest schema of their subject
 * @param placedByDefault whether Java's partitioner would place the keys
 * @param keys present if the keys must match the topic's own, should it be compacted
 * @param mayBeOwn tells the records that the load's earlier runs may have written
 */
public record Question(
    Topic topic,
    Set<WireFormat.Part> plain,
    boolean encodedByDefault,
    boolean placedByDefault,
    Optional<OwnKeys> keys,
    Predicate<SeenRecord> mayBeOwn) {

  public boolean asksAboutPartitioner() {
    return placedByDefault && topic.partitionCount() > 1;
  }

  public boolean asksAboutKeys() {
    return keys.isPresent() && topic.isCompacted();
  }
}
