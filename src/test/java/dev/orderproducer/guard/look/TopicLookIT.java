package dev.orderproducer.guard.look;

import static dev.orderproducer.testing.Await.SHORT_TIMEOUT;
import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.FaultyProxy;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Shared;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run must fit the topic's other writers. */
class TopicLookIT {
  private static final Map<String, String> COMPACTED = Map.of("cleanup.policy", "compact");

  private static int crc(String key) {
    CRC32 crc = new CRC32();
    crc.update(key.getBytes(UTF_8));
    return (int) (crc.getValue() % 3);
  }

  /** Written as librdkafka would. */
  private static String customers(int count, Map<String, String> config) {
    String topic = KAFKA.topic(3, config);
    KAFKA.write(
        IntStream.range(0, count)
            .mapToObj(
                i ->
                    new ProducerRecord<>(
                        topic, crc("c" + i), ("c" + i).getBytes(UTF_8), "v".getBytes(UTF_8)))
            .toList());
    return topic;
  }

  private static Ended delete(String topic, int count, Object... flags) {
    return Invoked.pipe(
        IntStream.range(0, count)
            .mapToObj(i -> "{\"key\":\"c" + i + "\",\"value\":null}")
            .collect(joining("\n")),
        KAFKA.flags(topic),
        "-",
        "--format",
        "envelope",
        flags);
  }

  private static String withRecord(String key, String value, RecordHeader... headers) {
    String topic = KAFKA.topic();
    KAFKA.writeHex(topic, key, value, headers);
    return topic;
  }

  @Test
  void tombstonesGoWhereTheKeysAreAndALoadKeepsItsPartitioner() {
    String topic = customers(20, COMPACTED);
    delete(topic, 10, "--load-id", topic)
        .exits(2)
        .says(
            "is in partition",
            "would go to",
            "-X partitioner=consistent_random",
            "-X partitioner=murmur2_random");
    delete(topic, 10, "--load-id", topic, "-X", "partitioner=consistent_random").commits();
    delete(topic, 15, "--load-id", topic).commits();
    delete(topic, 20, "--load-id", topic, "-X", "partitioner=fnv1a_random")
        .commits()
        .says("keeps the partitioner");
    assertThat(KAFKA.records(topic))
        .hasSize(40)
        .allMatch(record -> record.partition() == crc(Kafka.text(record.key())));
  }

  @Test
  void fewKeysRefuseOnlyACompactedTopicAndNameNoPartitioner() {
    assertThat(delete(customers(11, COMPACTED), 1).exits(2).says("is in partition").err())
        .doesNotContain("consistent_random");
    delete(customers(11, Map.of()), 1).commits();
    String topic = customers(12, Map.of());
    delete(topic, 1).exits(2).says("consistent_random");
    delete(topic, 1, "-X", "partitioner=random").exits(2).says("it takes murmur2_random");
    Invoked.run(KAFKA.flags(topic), "--sample").commits();
    delete(customers(12, COMPACTED), 1, "-X", "partitioner=murmur2_random").commits();
  }

  @Test
  void keysAreNotSentAsTextUnderAnotherSerializer() {
    String topic = KAFKA.topic();
    List<String> longs =
        List.of("-X", "key.serializer=org.apache.kafka.common.serialization.LongSerializer");
    delete(topic, 1, longs).exits(2).says("LongSerializer", "key_base64");
    delete(topic, 1, "-X", "partitioner.ignore.keys=true").exits(2).says("equal keys");
    Invoked.pipe(
            "{\"key_base64\":\"fwAAAAAAAAc=\",\"value\":\"v\"}{\"value\":\"w\"}",
            KAFKA.flags(topic),
            "-",
            "--format",
            "envelope",
            longs)
        .commits();
    assertThat(KAFKA.records(topic)).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "6b, 00000000000000000702, --schema",
    "0000000007026b, 76, --key-schema",
    "6b, 0300000102030405060708090a0b0c0d0e0f0261, --schema",
    "0305000102030405060708090a0b0c0d0e0f0261, 76, --key-schema",
    "6b, 0301000102030405060708090a0b0c0d0e0f0261,",
    "0000000100000007, 76,",
    "00000007, 76,"
  })
  void plainTextIsRefusedAfterAFramedKeyOrValue(String key, String value, String flag) {
    List<Object> run = List.of(KAFKA.flags(withRecord(key, value)), "--order", "a=b");
    if (flag != null) {
      Invoked.run(run).exits(2).says("has a schema", flag + " none");
    }
    Invoked.run(run, flag == null ? List.of() : List.of(flag, "none")).commits();
  }

  @Test
  void aSchemaInAHeaderIsSeenPastALargeAbortedTransaction() {
    String topic =
        withRecord("6b", "0261", new RecordHeader("apicurio.value.globalId", new byte[8]));
    Invoked.pipe("x\n".repeat(5000), KAFKA.flags(topic), "-", "--schema", "none", "--abort")
        .exits(0);
    Invoked.run(
            KAFKA.flags(topic),
            "--order",
            "a=b",
            "-X",
            "fetch.min.bytes=9000000",
            "-X",
            "fetch.max.wait.ms=20000")
        .exits(2)
        .says("has a schema");
  }

  @Test
  void oneFramedTopicAmongManyIsFound() {
    String envelopes =
        Stream.concat(
                Stream.generate(() -> withRecord("6b", "76")).limit(12),
                Stream.of(withRecord("6b", "000000000702")))
            .map(topic -> "{\"topic\":\"" + topic + "\",\"value\":\"v\"}")
            .collect(joining());
    Invoked.pipe(envelopes, "-b", KAFKA.bootstrap(), "-", "--format", "envelope")
        .exits(2)
        .says("has a schema");
  }

  @Test
  @Tag(Shared.OWN_BROKER)
  void aLookThatFailsDoesNotGiveWay() throws IOException {
    String topic = withRecord("6b", "000000000702");
    try (FaultyProxy proxy = Shared.proxy()) {
      proxy.loseReplies(FaultyProxy.Request.FETCH, FaultyProxy.ALWAYS);
      Invoked.run(
              "-b", proxy.bootstrap(), "-t", topic, "--order", "a=b", "--timeout", SHORT_TIMEOUT)
          .exits(1)
          .says("the newest records of " + topic, "Nothing was sent");
    }
    assertThat(KAFKA.written(topic)).isOne();
  }

  @Test
  @Tag(Shared.OWN_BROKER)
  void aLookThatFailsNamesTheFlagsThatMakeItNeedless() throws IOException {
    String topic = customers(3, COMPACTED);
    try (FaultyProxy proxy = Shared.proxy()) {
      proxy.loseReplies(FaultyProxy.Request.FETCH, FaultyProxy.ALWAYS);
      List<String> run = List.of("-b", proxy.bootstrap(), "-t", topic, "--order", "a=b");
      String flags = "--schema none --key-schema none -X partitioner=murmur2_random";

      Invoked.run(run, "--timeout", SHORT_TIMEOUT).exits(1).says("needless: " + flags + ".");
      Invoked.run(run, flags.split(" ")).commits();
    }
  }

  @Test
  void plainTextAfterGlueIsNotToldToUseARegistryAndADumpOfGlueIsRestored() {
    String value = "0300000102030405060708090a0b0c0d0e0fff";
    String topic = withRecord("6b", value);

    assertThat(Invoked.run(KAFKA.flags(topic), "--order", "a=b").exits(2).says("AWS Glue").err())
        .doesNotContain("--registry");
    String dump = Invoked.run("consume", KAFKA.flags(topic), "-o", "json").exits(0).out();
    Invoked.pipe(dump, KAFKA.flags(topic), "-", "--format", "envelope").commits();
    assertThat(KAFKA.records(topic))
        .map(record -> HexFormat.of().formatHex(record.value()))
        .containsExactly(value, value);
  }

  @Test
  void confluentsFramingIsRefusedAfterGluesUnlessTheSchemaIsNamed() {
    String topic = withRecord("6b", "0300000102030405060708090a0b0c0d0e0fff");
    REGISTRY.register(topic + "-value", "AVRO", "\"string\"");
    List<Object> run = List.of(KAFKA.flags(topic), REGISTRY.flags(), "--order", "a=b");

    Invoked.run(run).exits(2).says("AWS Glue");
    Invoked.run(run, "--schema", topic + "-value").commits();
  }
}
