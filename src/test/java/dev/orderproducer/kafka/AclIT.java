package dev.orderproducer.kafka;

import static java.util.stream.Collectors.joining;
import static org.apache.kafka.common.acl.AclOperation.CREATE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;
import static org.apache.kafka.common.resource.ResourceType.GROUP;
import static org.apache.kafka.common.resource.ResourceType.TOPIC;
import static org.apache.kafka.common.resource.ResourceType.TRANSACTIONAL_ID;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.SecondLane;
import dev.orderproducer.testing.SecuredBroker;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each job is denied by name until it has the ACLs of docs/connecting.md, and needs no others. */
@Tag(Shared.OWN_BROKER)
@SecondLane
class AclIT {
  private static final SecuredBroker BROKER = SecuredBroker.INSTANCE;

  private final String user = Kafka.unique("user");
  private final String topic = BROKER.kafka.topic();
  private final List<Object> login = BROKER.flags(SecuredBroker.Listener.SCRAM, user);

  @BeforeEach
  void addUser() {
    BROKER.addUser(user);
  }

  private Ended run(Object... args) {
    return Invoked.run(args, login);
  }

  private void grant(AclOperation operation, ResourceType type, String name) {
    BROKER.grant(user, operation, type, name);
  }

  @Test
  void producing() {
    List<String> job = List.of("-t", topic, "--order", "a=1");
    run(job).exits(1).says("Write on Topic " + topic);
    grant(DESCRIBE, TOPIC, topic);
    run(job).exits(1).says("Write on TransactionalId order-producer-");
    grant(WRITE, TRANSACTIONAL_ID, "order-producer-");
    run(job).exits(1).says("Write on Topic " + topic);
    grant(WRITE, TOPIC, topic);
    run(job).commits();
    assertThat(BROKER.kafka.committed(topic)).containsExactly("a=1");
  }

  @Test
  void aDefaultTimeoutIsLoweredEvenIfTheBrokersMaximumIsSecret() {
    grant(WRITE, TOPIC, topic);
    grant(WRITE, TRANSACTIONAL_ID, "order-producer-");
    run("-t", topic, "--order", "a=1", "--hold", "10ms").commits();
    run("-t", topic, "--sample", "--transaction-timeout", "61s")
        .exits(2)
        .says("transaction.max.timeout.ms");
  }

  @Test
  void loading() {
    String id = Kafka.unique("load");
    String loads = Kafka.unique("loads");
    List<String> job =
        List.of("-t", topic, "--order", "a=1", "--load-id", id, "--load-topic", loads);
    grant(WRITE, TOPIC, topic);
    grant(WRITE, TRANSACTIONAL_ID, id);
    run(job).exits(1).says("Read and Write on Topic " + loads);
    grant(DESCRIBE, TOPIC, loads);
    run(job).exits(1).says("Create on Topic " + loads);
    grant(CREATE, TOPIC, loads);
    grant(READ, TOPIC, loads);
    run(job).exits(1).says("Write on Topic " + loads);
    grant(WRITE, TOPIC, loads);
    run(job).commits();
    assertThat(run(job, "-o", "json").exits(0).outcome()).isEqualTo("already-loaded");
    assertThat(run("status", "--load-id", id, "--load-topic", loads).exits(0).out())
        .contains("has committed 1 order");
    assertThat(BROKER.kafka.committed(topic)).containsExactly("a=1");
  }

  @Test
  void aFeedThatComparesKeysNeedsItsKeyTopic(@TempDir Path folder) throws IOException {
    String loads = BROKER.kafka.topic(1, Map.of("cleanup.policy", "compact"));
    String keys = loads + "-keys";
    List<String> feed =
        List.of(
            "-t",
            topic,
            "--key-separator",
            ":",
            "--per-file",
            "--load-id",
            user,
            "--load-topic",
            loads);
    grant(WRITE, TOPIC, topic);
    grant(WRITE, TRANSACTIONAL_ID, user);
    grant(READ, TOPIC, loads);
    grant(WRITE, TOPIC, loads);
    Path file = Files.writeString(folder.resolve("orders"), "a:1\n");

    run(feed, file, "--once-per", "file").commits();
    run("forget", user, "--load-topic", loads).exits(0);
    run(feed, file).exits(1).says("Create on Topic " + keys);
    // The rights to the load topic are granted by prefix, and so cover the key topic too.
    grant(CREATE, TOPIC, keys);
    run(feed, file).commits();
    run("forget", user, "--load-topic", loads).exits(0);
  }

  @Test
  void aLoadThatMayNotReadItsCheckpointSendsNothing() {
    String loads = BROKER.kafka.topic(1, Map.of("cleanup.policy", "compact"));
    List<String> job =
        List.of("-t", topic, "--order", "a=1", "--load-id", user, "--load-topic", loads);
    Invoked.run(job, "-b", BROKER.kafka.bootstrap()).commits();
    grant(WRITE, TOPIC, topic);
    grant(WRITE, TOPIC, loads);
    grant(WRITE, TRANSACTIONAL_ID, user);
    run(job).exits(1).says("Read on Topic " + loads, "Nothing was sent");
  }

  @Test
  void consuming() {
    String group = Kafka.unique("group");
    List<String> job = List.of("consume", "-t", topic, "--group", group);
    Invoked.run(BROKER.kafka.flags(topic), "--order", "a=1").commits();
    run(job).exits(1).says("Read on Topic " + topic);
    grant(READ, TOPIC, topic);
    assertThat(run("consume", "-t", topic).exits(0).lines()).containsExactly("a\t1");
    run(job).exits(1).says("Read on Group " + group);
    grant(READ, GROUP, group);
    assertThat(run(job).exits(0).lines()).containsExactly("a\t1");
  }

  @Test
  void statusAndFence() {
    String id = Kafka.unique("open");
    String group = Kafka.unique("group");
    var open = BROKER.kafka.openTransaction(id, topic, "a", "1");
    run("status", "-t", topic).exits(1).says("Describe on Topic " + topic);
    grant(DESCRIBE, TOPIC, topic);
    assertThat(run("status", "-t", topic).exits(0).out())
        .contains("an open transaction in " + topic + "-0 at offset 0");
    run("status", "-t", topic, "--group", group).exits(1).says("Describe on Group " + group);
    run("fence", id).exits(1).says("Write on TransactionalId " + id);
    grant(DESCRIBE, GROUP, group);
    grant(READ, TOPIC, topic);
    grant(DESCRIBE, TRANSACTIONAL_ID, id);
    assertThat(run("status", "-t", topic, "--group", group).exits(0).out())
        .contains(
            "the open transaction " + id,
            "fence "
                + id
                + " -b "
                + BROKER.address(SecuredBroker.Listener.SCRAM)
                + " --command-config "
                + login.get(1))
        .doesNotContain(SecuredBroker.PASSWORD);
    grant(WRITE, TRANSACTIONAL_ID, id);
    run("fence", id).exits(0);
    assertThat(BROKER.kafka.committed(topic)).isEmpty();
    open.close(Duration.ZERO);
  }

  @Test
  void aLookThatIsDeniedIsSaidAndTheOtherTopicsAreStillLookedAt() {
    String framed = BROKER.kafka.create(Kafka.unique("framed"), 1, Map.of());
    BROKER.kafka.write(
        Stream.of(topic, framed)
            .map(name -> new ProducerRecord<byte[], byte[]>(name, new byte[] {0, 0, 0, 0, 7}))
            .toList());
    grant(WRITE, TOPIC, topic);
    grant(WRITE, TOPIC, framed);
    grant(READ, TOPIC, framed);
    grant(WRITE, TRANSACTIONAL_ID, "order-producer-");
    String envelopes =
        Stream.of(topic, framed)
            .map(name -> "{\"topic\":\"" + name + "\",\"value\":\"v\"}")
            .collect(joining());
    Invoked.pipe(envelopes, login, "-", "--format", "envelope")
        .exits(2)
        .says("The newest value in " + framed);
    run("-t", topic, "--order", "a=1").commits().says("Could not look how " + topic);
  }
}
