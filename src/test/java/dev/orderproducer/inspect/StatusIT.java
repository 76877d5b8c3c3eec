package dev.orderproducer.inspect;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.AuditedLoad;
import dev.orderproducer.testing.Await;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.FaultyProxy.Request;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.common.message.DescribeTopicPartitionsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code status} and {@code fence}. */
class StatusIT {
  @TempDir Path folder;

  private static Ended status(Object... flags) {
    return Invoked.run("status", "-b", KAFKA.bootstrap(), flags).exits(0);
  }

  @Test
  void statusShowsOffsetsAndAGroupsLag() {
    String topic = KAFKA.topic();
    String group = Kafka.unique("group");
    Invoked.run(KAFKA.flags(topic), "--sample").commits();
    Invoked.run("consume", KAFKA.flags(topic), "--group", group).exits(0);
    Invoked.run(KAFKA.flags(topic), "--sample").commits();
    Await.until("the commit's marker", () -> KAFKA.written(topic) == 6);
    assertThat(status("-t", topic, "--group", group).lines())
        .map(line -> line.replaceAll(" +", " "))
        .containsExactly(
            "TOPIC PARTITION START STABLE HIGH-WATERMARK GROUP LAG",
            topic + " 0 0 6 6 3 3",
            "No open transactions.",
            "Group " + group + " has a lag of 3.");
    assertThat(
            status("-t", topic, "--group", group, "-o", "json")
                .json()
                .toString()
                .replace('"', '\''))
        .isEqualTo(
            "{'partitions':[{'topic':'%s','partition':0,'startOffset':0,'stableOffset':6,'highWatermark':6,'groupOffset':3,'lag':3,'lost':0}],'openTransactions':[],'group':{'id':'%s','lag':3},'load':null,'cluster':{'bootstrap':'%s','id':'%s'}}",
            topic,
            group,
            KAFKA.bootstrap(),
            Await.result(KAFKA.admin().describeCluster().clusterId()));
  }

  @Test
  @Tag(Shared.OWN_BROKER)
  @Tag(Shared.OWN_BROKER)
  void statusFollowsALoadWithoutDisturbingIt() throws IOException {
    AuditedLoad load = new AuditedLoad(KAFKA, folder, 1000);
    List<Integer> seen = new CopyOnWriteArrayList<>();
    try (FaultyProxy proxy = Shared.proxy()) {
      proxy.beforeRequest(
          request -> {
            if (request == Request.COMMIT) {
              seen.add(
                  status("--load-id", load.id, "-o", "json").json().at("/load/committed").asInt());
            }
          });
      Ended run = load.ended(Invoked.run(load.nextRun(proxy.bootstrap(), 400))).exits(0);
      assertThat(run.json().at("/transactions/aborted").asInt()).isZero();
    }
    assertThat(seen).containsExactly(0, 400, 800);
    assertThat(status("--load-id", load.id).out())
        .contains(load.topic, "Load " + load.id + " has committed 1000 orders.");
    load.assertEachOrderOnce();
  }

  @Test
  void statusShowsAKilledRunAndFenceFreesItsReaders() throws IOException {
    String topic = KAFKA.topic();
    String id = Kafka.unique("killed");
    Launched.jar(KAFKA.flags(topic), "--sample", "--transactional-id", id, "--hold", "10m")
        .awaitText("Holding")
        .kill();
    Invoked.run(KAFKA.flags(topic), "--order", "later=1").commits();
    assertThat(status("-t", topic).out())
        .contains(
            "held back by the open transaction " + id,
            "`order-producer fence " + id + " -b " + KAFKA.bootstrap() + "`");
    JsonNode open = status("-t", topic, "-o", "json").json().at("/openTransactions/0");
    assertThat(open.get("timeoutMs").asLong()).isEqualTo(660_000);
    assertThat(open.at("/partitions/0/firstOffset").asInt(-1)).isZero();

    assertThat(Invoked.run("fence", id, "-b", KAFKA.bootstrap()).exits(0).out())
        .isEqualTo("Fenced " + id + " and ended its open transaction\n");
    assertThat(status("-t", topic).out()).contains("No open transactions.");
    assertThat(KAFKA.committed(topic)).containsExactly("later=1");
    assertThat(
            Invoked.run("fence", id, "-b", KAFKA.bootstrap(), "-o", "json")
                .exits(0)
                .json()
                .get("wasOpen")
                .isBoolean())
        .isTrue();
  }

  @Test
  void fencingAnUnknownIdIsRefused() {
    Invoked.run("fence", "no-such-id", "-b", KAFKA.bootstrap())
        .exits(2)
        .says("knows no transactional id no-such-id");
  }

  @Test
  @Tag(Shared.OWN_BROKER)
  void withoutTheDefaultTopicStatusStillShowsTheClustersId() throws IOException {
    try (FaultyProxy proxy = Shared.proxy()) {
      proxy.editReplies(
          ApiKeys.DESCRIBE_TOPIC_PARTITIONS,
          (request, reply) ->
              ((DescribeTopicPartitionsResponseData) reply)
                  .topics()
                  .forEach(topic -> topic.setErrorCode(Errors.UNKNOWN_TOPIC_OR_PARTITION.code())));
      List<String> status = List.of("status", "-b", proxy.bootstrap());

      assertThat(Invoked.run(status).exits(0).lines())
          .containsExactly("Topic orders does not exist.", "Cluster id: " + KAFKA.clusterId());
      assertThat(Invoked.run(status, "-o", "json").exits(0).json().at("/cluster/id").asText())
          .isEqualTo(KAFKA.clusterId());
      Invoked.run(status, "-t", "orders").exits(2).says("does not exist");
    }
  }

  @Test
  void aLoadsOffsetsAreNotCalledItsOwn() {
    String topic = KAFKA.topic();
    Invoked.run(KAFKA.flags(topic), "--order", "a=1", "--order", "b=2", "--load-id", topic)
        .commits();

    assertThat(status("--load-id", topic).out())
        .contains("between offsets 0 and 1, perhaps among other writers' records");
  }
}
