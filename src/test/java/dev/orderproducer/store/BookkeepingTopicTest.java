package dev.orderproducer.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderproducer.kafka.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.UnknownServerException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Creating the load topic on clusters that refuse its best settings. */
class BookkeepingTopicTest {
  private static NewTopic created(long fewestReplicas, Consumer<NewTopic> cluster) {
    return created(1, fewestReplicas, cluster);
  }

  private static NewTopic created(long byDefault, long fewestReplicas, Consumer<NewTopic> cluster) {
    List<NewTopic> accepted = new ArrayList<>();
    var unused =
        BookkeepingTopic.create(
            "loads",
            byDefault,
            fewestReplicas,
            topic -> {
              cluster.accept(topic);
              accepted.add(topic);
              return new Topic("loads", "id", 1, topic.configs());
            });
    return accepted.get(0);
  }

  private static Consumer<NewTopic> brokers(int count) {
    return topic -> {
      if (topic.replicationFactor() > count) {
        throw new InvalidReplicationFactorException("too many");
      }
    };
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5})
  void itGetsAsManyReplicasAsTheClusterGivesUpToThree(int brokers) {
    assertThat(created(1, brokers(brokers)).replicationFactor())
        .isEqualTo((short) Math.min(3, brokers));
  }

  @Test
  void aBrokerThatIsAwayCostsNoReplica() {
    assertThatThrownBy(() -> created(3, brokers(2)))
        .isInstanceOf(InvalidReplicationFactorException.class);
  }

  static Stream<ApiException> refusals() {
    return Stream.of(
        new InvalidRequestException("no"),
        new PolicyViolationException("no"),
        new InvalidConfigurationException("no"),
        new UnknownServerException("no"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void smallSegmentsAreGivenUpHoweverTheyAreRefused(ApiException refusal) {
    NewTopic topic =
        created(
            1,
            wanted -> {
              if (wanted.configs().containsKey("segment.bytes")) {
                throw refusal;
              }
            });
    assertThat(topic.configs()).isEqualTo(Map.of("cleanup.policy", "compact"));
  }

  @Test
  void aHigherDefaultIsTakenAndNeverUndercut() {
    assertThat(created(5, 3, brokers(6)).replicationFactor()).isEqualTo((short) 5);
    assertThatThrownBy(() -> created(5, 3, brokers(4)))
        .isInstanceOf(InvalidReplicationFactorException.class);
  }

  @Test
  void aPolicyAgainstOurNumberOfReplicasGetsTheClustersOwn() {
    NewTopic topic =
        created(
            1,
            wanted -> {
              if (wanted.replicationFactor() > 0) {
                throw new PolicyViolationException("4 replicas or more");
              }
            });

    assertThat(topic.replicationFactor()).isNegative();
    assertThat(topic.configs())
        .containsEntry("cleanup.policy", "compact")
        .containsKey("segment.bytes");
  }
}
