package dev.orderproducer.kafka;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.CreateTopicsRequestData;
import org.apache.kafka.common.message.CreateTopicsResponseData;
import org.apache.kafka.common.message.DescribeConfigsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A proxy gives the answers that other brokers give to the questions before a send. */
@Tag(Shared.OWN_BROKER)
class HostedClustersIT {
  private final String topic = Kafka.unique("hosted");
  private final String loadTopic = Kafka.unique("loads");
  private FaultyProxy proxy;

  @BeforeEach
  void startProxy() throws IOException {
    proxy = Shared.proxy();
  }

  @AfterEach
  void stopProxy() throws IOException {
    proxy.close();
  }

  private Ended load(Object... flags) {
    return Invoked.run(
        "-b",
        proxy.bootstrap(),
        "-t",
        topic,
        "--create-topic",
        "--order",
        "a=1",
        "--load-id",
        topic,
        "--load-topic",
        loadTopic,
        flags);
  }

  private void assertLoadedOnce() {
    assertThat(load("-o", "json").exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(KAFKA.committed(topic)).containsExactly("a=1");
  }

  private void editTrials(Consumer<CreateTopicsResponseData.CreatableTopicResult> edit) {
    proxy.editReplies(
        ApiKeys.CREATE_TOPICS,
        (request, reply) -> {
          if (((CreateTopicsRequestData) request).validateOnly()) {
            ((CreateTopicsResponseData) reply).topics().forEach(edit);
          }
        });
  }

  private void editConfigs(
      ConfigResource.Type type, Consumer<DescribeConfigsResponseData.DescribeConfigsResult> edit) {
    proxy.editReplies(
        ApiKeys.DESCRIBE_CONFIGS,
        (request, reply) ->
            ((DescribeConfigsResponseData) reply)
                .results().stream()
                    .filter(result -> result.resourceType() == type.id())
                    .forEach(edit));
  }

  private void refuseConfigs(ConfigResource.Type type, Errors error) {
    editConfigs(type, result -> result.setErrorCode(error.code()).setConfigs(List.of()));
  }

  @Test
  void aTrialThatShowsTheClustersDefaultsAsOnRedpandaStopsNoLoad() {
    editTrials(
        trial ->
            trial.configs().stream()
                .filter(setting -> setting.name().equals("cleanup.policy"))
                .forEach(setting -> setting.setValue("delete")));

    load("--plan").exits(0);
    load().commits();
    assertLoadedOnce();
  }

  @Test
  void thePolicyOfANewLoadTopicIsCheckedOnTheRealTopic() {
    editConfigs(
        ConfigResource.Type.TOPIC,
        result ->
            result.configs().stream()
                .filter(setting -> setting.name().equals("cleanup.policy"))
                .forEach(setting -> setting.setValue("delete")));

    load().exits(2).says(loadTopic + " has cleanup.policy=delete");
    assertThat(KAFKA.exists(topic)).isFalse();
  }

  @Test
  void aClusterThatMakesNoTrialsStopsNoLoad() {
    editTrials(trial -> trial.setErrorCode(Errors.INVALID_REQUEST.code()));

    load().commits().says("Could not check beforehand that topic " + topic);
    assertLoadedOnce();
  }

  @Test
  void aTrialThatRefusesTheTopicItselfEndsTheRunBeforeAnythingIsCreated() {
    editTrials(
        trial -> trial.setErrorCode(Errors.POLICY_VIOLATION.code()).setErrorMessage("Too few"));

    load().exits(1).says("Too few");
    assertThat(KAFKA.exists(loadTopic)).isFalse();
  }

  /** MSK Serverless gives the first of these errors, and Event Hubs the second. */
  @ParameterizedTest
  @EnumSource(names = {"INVALID_REQUEST", "UNKNOWN_TOPIC_OR_PARTITION", "UNKNOWN_SERVER_ERROR"})
  void aBrokerThatKeepsItsSettingsSecretStopsNoLoad(Errors error) {
    refuseConfigs(ConfigResource.Type.BROKER, error);

    load("--transaction-timeout", "20m").exits(2).says("lower --transaction-timeout");
    load("--transaction-timeout", "2m")
        .commits()
        .says("timeout is not checked beforehand", "gets 1 replica");
    assertLoadedOnce();
  }

  @ParameterizedTest
  @EnumSource(names = {"INVALID_REQUEST", "UNKNOWN_TOPIC_OR_PARTITION"})
  void aTopicWhoseSettingsAreSecretIsLoadedAndTheLostChecksAreNamed(Errors error) {
    KAFKA.create(topic, 1, Map.of());
    refuseConfigs(ConfigResource.Type.TOPIC, error);

    load()
        .commits()
        .says("does not tell the settings of " + topic, "Taking on trust that " + loadTopic);
    assertLoadedOnce();
  }

  @Test
  void noAnswerAtAllIsAFailure() {
    proxy.loseReplies(FaultyProxy.Request.CONFIGS, FaultyProxy.ALWAYS);

    load("--timeout", SHORT_TIMEOUT).exits(1).says("Waited " + SHORT_TIMEOUT, "Nothing was sent");
  }

  @Test
  void aLateMendIsRefusedWhereATopicMayBeCompacted(@TempDir Path folder) throws IOException {
    refuseConfigs(ConfigResource.Type.TOPIC, Errors.TOPIC_AUTHORIZATION_FAILED);
    CsvFeed feed = new CsvFeed(folder, false, Map.of("cleanup.policy", "compact"));
    List<Object> run =
        List.of(
            "-b",
            proxy.bootstrap(),
            "-t",
            feed.topic,
            feed.write("mon.csv", "a! b"),
            feed.write("tue.csv", "a*"),
            "--key-field",
            "id",
            "--load-id",
            feed.id,
            "--load-topic",
            loadTopic,
            "--per-file",
            "--once-per",
            "file",
            "--rejects",
            folder.resolve("rejects"));
    Invoked.run(run).commits();

    feed.write("mon.csv", "a b");
    Invoked.run(run).exits(2).says("mon.csv:2: ", "tue.csv:2", "does not tell whether");
    assertThat(feed.orders()).containsExactly("b=1", "a=2");
  }
}
