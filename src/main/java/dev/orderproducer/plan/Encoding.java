package dev.orderproducer.plan;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.load.EarlierRuns;
import dev.orderproducer.load.FeedRecord;
import dev.orderproducer.load.KeySpelling;
import dev.orderproducer.load.OrderHash;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.NulBytes;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.schema.TopicSchemas;
import java.util.List;
import java.util.Map;

/**
 * How an input's orders become records: their schemas, their keys' partitions and the added
 * headers.
 */
public record Encoding(EarlierRuns earlier, TopicSchemas schemas, Keys keys, List<Header> headers) {
  OrderEncoder forCheck() {
    return NulBytes.REFUSAL
        .andThen(schemas.checkingEncoder())
        .andThen(keys.checking())
        .andThen(OrderEncoder.adding(headers));
  }

  OrderEncoder forSending(Map<String, Topic> topics) {
    return schemas
        .sendingEncoder()
        .andThen(keys.placing(topics))
        .andThen(OrderEncoder.adding(headers));
  }

  public OrderHash.Hasher newHasher(FeedRecord feed) {
    return new OrderHash.Hasher(
        feed,
        topic ->
            Topic.problemWithName(topic).isPresent()
                ? KeySpelling.AS_IT_IS
                : schemas.keySpelling(topic));
  }
}
