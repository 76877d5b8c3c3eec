package dev.orderproducer.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.order.Order;
import dev.orderproducer.problem.Advice;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicTest {
  @ParameterizedTest
  @CsvSource({"8000, true", "9500, false", "10500, false", "12000, true"})
  void theOlderLimitOnTimestampsAppliesBothWays(long timestamp, boolean refused) {
    Topic topic =
        new Topic("orders", "id", 1, Map.of("message.timestamp.difference.max.ms", "1000"));
    TopicRequirements required =
        TopicRequirements.of(new Order("orders", null, null, List.of(), null, timestamp));
    assertThat(topic.problemWith(required, 10_000, Advice.NONE).isPresent()).isEqualTo(refused);
  }
}
