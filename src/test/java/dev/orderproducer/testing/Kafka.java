package dev.orderproducer.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.FeatureUpdate;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.UpdateFeaturesOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A test's view of a cluster, through Kafka's plain clients and none of the product's code. */
public final class Kafka implements AutoCloseable {
  private static final AtomicInteger NAMES = new AtomicInteger();

  private final String bootstrap;
  private final Admin admin;

  public Kafka(String bootstrap) {
    this.bootstrap = bootstrap;
    this.admin = Admin.create(Map.of("bootstrap.servers", bootstrap, "retry.backoff.ms", 10));
  }

  public String bootstrap() {
    return bootstrap;
  }

  public Admin admin() {
    return admin;
  }

  public static String unique(String prefix) {
    return prefix + "-" + NAMES.incrementAndGet();
  }

  public String topic() {
    return topic(1, Map.of());
  }

  public String topic(int partitions, Map<String, String> config) {
    return create(unique("topic"), partitions, config);
  }

  public String create(String name, int partitions, Map<String, String> config) {
    Await.result(
        admin
            .createTopics(
                List.of(
                    new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(config)))
            .all());
    Await.until("topic " + name, () -> exists(name) && isOnEveryBroker(name));
    highWatermarks(name);
    return name;
  }

  /** The next question may go to any broker, and each learns of a new topic in its own time. */
  private boolean isOnEveryBroker(String topic) {
    List<Integer> brokers =
        Await.result(admin.describeCluster().nodes()).stream().map(Node::id).toList();
    TopicPartition first = new TopicPartition(topic, 0);
    return brokers.size() == 1
        || Await.result(admin.describeLogDirs(brokers).allDescriptions()).values().stream()
            .allMatch(
                dirs ->
                    dirs.values().stream().anyMatch(dir -> dir.replicaInfos().containsKey(first)));
  }

  public void delete(String topic) {
    Await.result(admin.deleteTopics(List.of(topic)).all());
    Await.until("the deletion", () -> !exists(topic));
  }

  /** What retention does: the log of partition 0 then starts at this offset. */
  public void expire(String topic, long offset) {
    Await.result(
        admin
            .deleteRecords(
                Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
            .all());
  }

  /** Puts the cluster on the transaction protocol of Kafka 3, where it is not already. */
  public void useTransactionProtocol1() {
    String feature = "transaction.version";
    Callable<Boolean> old =
        () -> {
          var version =
              Await.result(admin.describeFeatures().featureMetadata())
                  .finalizedFeatures()
                  .get(feature);
          if (version == null || version.maxVersionLevel() < 2) {
            return true;
          }
          var downgrade = new FeatureUpdate((short) 1, FeatureUpdate.UpgradeType.SAFE_DOWNGRADE);
          Await.result(
              admin.updateFeatures(Map.of(feature, downgrade), new UpdateFeaturesOptions()).all());
          return false;
        };
    Await.until("transaction protocol 1", old);
  }

  public boolean exists(String topic) {
    return Await.result(admin.listTopics().names()).contains(topic);
  }

  /** The flags that aim the command at a topic here. */
  public List<String> flags(String topic) {
    return List.of("-b", bootstrap, "-t", topic);
  }

  public List<TopicPartitionInfo> partitions(String topic) {
    return Await.result(admin.describeTopics(List.of(topic)).allTopicNames())
        .get(topic)
        .partitions();
  }

  public Map<TopicPartition, Long> highWatermarks(String topic) {
    Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
    partitions(topic)
        .forEach(p -> latest.put(new TopicPartition(topic, p.partition()), OffsetSpec.latest()));
    Map<TopicPartition, Long> ends = new HashMap<>();
    Await.result(admin.listOffsets(latest).all()).forEach((p, info) -> ends.put(p, info.offset()));
    return ends;
  }

  /** The offsets used so far, by orders and markers alike. */
  public long written(String topic) {
    return highWatermarks(topic).values().stream().mapToLong(Long::longValue).sum();
  }

  /** The size of a topic on the one broker's disk. */
  public long storedBytes(String topic) {
    int broker = Await.result(admin.describeCluster().nodes()).iterator().next().id();
    return Await.result(admin.describeLogDirs(List.of(broker)).allDescriptions())
        .get(broker)
        .values()
        .stream()
        .flatMap(folder -> folder.replicaInfos().entrySet().stream())
        .filter(replica -> replica.getKey().topic().equals(topic))
        .mapToLong(replica -> replica.getValue().size())
        .sum();
  }

  /** Reads to the high watermark, and so fails if a transaction stays open. */
  public void read(String topic, String isolation, Consumer<ConsumerRecord<byte[], byte[]>> each) {
    Map<TopicPartition, Long> ends = highWatermarks(topic);
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            bootstrap,
            "isolation.level",
            isolation,
            "auto.offset.reset",
            "earliest",
            "fetch.max.wait.ms",
            10,
            "max.poll.records",
            100_000,
            "enable.metrics.push",
            false);
    try (var consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(ends.keySet());
      Await.until(
          "the end of " + topic,
          () -> {
            consumer.poll(Duration.ofMillis(10)).forEach(each);
            return ends.entrySet().stream()
                .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
          });
    }
  }

  public List<ConsumerRecord<byte[], byte[]>> records(String topic) {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    read(topic, "read_committed", records::add);
    return records;
  }

  /** What a read_committed reader sees, as {@code key=value}. */
  public List<String> committed(String topic) {
    return records(topic).stream().map(Kafka::pair).toList();
  }

  public List<String> uncommitted(String topic) {
    List<String> pairs = new ArrayList<>();
    read(topic, "read_uncommitted", record -> pairs.add(pair(record)));
    return pairs;
  }

  /** Counts a topic that is too big to hold, whose keys must be 0, 1, 2 and so on. */
  public long countInSequence(String topic) {
    AtomicLong count = new AtomicLong();
    read(
        topic,
        "read_committed",
        record -> {
          if (Long.parseLong(text(record.key())) != count.getAndIncrement()) {
            throw new AssertionError("Key " + text(record.key()) + " is out of sequence");
          }
        });
    return count.get();
  }

  private static String pair(ConsumerRecord<byte[], byte[]> record) {
    return text(record.key()) + "=" + text(record.value());
  }

  public static String text(byte[] bytes) {
    return bytes == null ? null : new String(bytes, UTF_8);
  }

  /** A producer without transactions. */
  public Producer<String, String> plainProducer() {
    return new KafkaProducer<>(
        Map.of("bootstrap.servers", bootstrap, "linger.ms", 0),
        new StringSerializer(),
        new StringSerializer());
  }

  /** An initialised transactional producer. */
  public Producer<String, String> producer(String id, Duration transactionTimeout) {
    var producer =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers",
                bootstrap,
                "transactional.id",
                id,
                "transaction.timeout.ms",
                (int) transactionTimeout.toMillis(),
                "retry.backoff.ms",
                10),
            new StringSerializer(),
            new StringSerializer());
    producer.initTransactions();
    return producer;
  }

  /** A producer that has sent one record and left its transaction open. */
  public Producer<String, String> openTransaction(
      String id, String topic, String key, String value) {
    Producer<String, String> producer = producer(id, Duration.ofMinutes(1));
    producer.beginTransaction();
    Await.result(producer.send(new ProducerRecord<>(topic, 0, key, value)));
    return producer;
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  /** Writes as another client would, outside any transaction. */
  public void write(List<ProducerRecord<byte[], byte[]>> records) {
    write(records, Map.of());
  }

  public void write(List<ProducerRecord<byte[], byte[]>> records, Map<String, Object> tuning) {
    Map<String, Object> settings = new HashMap<>(tuning);
    settings.put("bootstrap.servers", bootstrap);
    try (var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      records.stream().map(producer::send).toList().forEach(Await::result);
    }
  }

  public String clusterId() {
    return Await.result(admin.describeCluster().clusterId());
  }

  /** Writes one record to partition 0, as another application would. */
  public void writeHex(String topic, String key, String value, RecordHeader... headers) {
    HexFormat hex = HexFormat.of();
    write(
        List.of(
            new ProducerRecord<>(
                topic, 0, hex.parseHex(key), hex.parseHex(value), List.of(headers))));
  }
}
