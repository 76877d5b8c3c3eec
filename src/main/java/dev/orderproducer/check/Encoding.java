package dev.orderproducer.check;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.KeySpelling;
import dev.orderproducer.ledger.OrderHash;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.NulBytes;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.Row;
import dev.orderproducer.schema.TopicSchemas;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * How an input's orders become records: their schemas, their keys' partitions and what is added.
 */
public record Encoding(TopicSchemas schemas, Placement placement, Additions additions) {

  /** Whether it parses any of an order's text. */
  boolean isSlow() {
    return schemas.mayApply() || additions.timestampField().isPresent();
  }

  OrderEncoder forCheck() {
    return check(schemas.checkingEncoder(), additions);
  }

  static OrderEncoder check(OrderEncoder schemas, Additions additions) {
    return NulBytes.REFUSAL.andThen(schemas).andThen(additions.encoder());
  }

  OrderEncoder forSending(Map<String, Topic> topics) {
    return schemas.sendingEncoder().andThen(placement.placing(topics)).andThen(additions.encoder());
  }

  /**
   * Gives each order's key as it is sent, since a schema may make one key of 7 and 07. It gives
   * nothing for a key that the schema cannot write, which no order of this run has.
   */
  public BiFunction<Order, Row, Optional<byte[]>> keysAsSent() {
    OrderEncoder encoder = schemas.checkingEncoder();
    return (order, row) -> {
      try {
        Order keyAlone = new Order(order.topic(), order.key(), null, order.headers(), null, null);
        return Optional.ofNullable(encoder.encode(keyAlone, row).key());
      } catch (BadOrderException e) {
        return Optional.empty();
      }
    };
  }

  /** Each thread needs its own. */
  public OrderHash.Hasher newHasher(StoredKeys keys) {
    boolean keepsJsonTypes = keys.spellings().contains(StoredKeys.Spelling.WITH_JSON_TYPES);
    return new OrderHash.Hasher(
        keys,
        topic ->
            Topic.problemWithName(topic).isPresent()
                ? KeySpelling.AS_IT_IS
                : schemas.keySpelling(topic, keepsJsonTypes));
  }
}
