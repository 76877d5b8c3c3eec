package dev.orderproducer.plan;

import dev.orderproducer.check.Verdict;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.SchemaHistory;
import dev.orderproducer.order.EncodedOrder;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.schema.Schemas;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An input that has orders to send.
 *
 * @param checkpointKey present in a load
 */
public record Delivery(
    OrderSource input,
    Verdict verdict,
    Schemas schemas,
    Keys keys,
    List<Header> headers,
    Optional<String> checkpointKey) {

  /** The second read. */
  public void readAgain(Map<String, Topic> topics, Consumer<EncodedOrder> each) {
    verdict.readAgain(
        input,
        schemas.encoder(true).andThen(keys.placing(topics)).andThen(OrderEncoder.adding(headers)),
        each);
  }

  /** With the ids of the schemas that are registered by now. */
  public SchemaHistory schemasUsed() {
    return schemas.history(verdict.topics());
  }

  public Checkpoint goal() {
    return verdict
        .resumption()
        .goal(
            checkpointKey.orElseThrow(),
            input.fileName(),
            verdict.topics(),
            schemas.fingerprinted(schemasUsed()),
            keys.partitioner,
            verdict.summary().rejected());
  }
}
