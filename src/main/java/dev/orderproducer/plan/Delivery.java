package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.SendingRead;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.ExpectedCheckpoint;
import dev.orderproducer.load.SchemaHistory;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.PlannedOrder;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An input that has new orders. They are to be sent, or in a feed perhaps all to be skipped.
 *
 * @param checkpoint present in a load
 */
public record Delivery(
    OrderSource input,
    CheckedInput checked,
    Encoding encoding,
    Optional<ExpectedCheckpoint> checkpoint) {
  public void readAgain(Map<String, Topic> topics, Consumer<PlannedOrder> each) {
    SendingRead.read(input, checked.rows(), encoding.forSending(topics), each);
  }

  /** Reads only the orders that are to be sent, and leaves it to their keys to find a partition. */
  public void readRecords(Consumer<EncodedOrder> each) {
    readAgain(
        Map.of(),
        order -> {
          if (order instanceof EncodedOrder record) {
            each.accept(record);
          }
        });
  }

  /** A schema file has its id only once it is registered. */
  public SchemaHistory schemasUsed() {
    return encoding.schemas().history(checked.topics());
  }
}
