package dev.orderproducer.guard.look;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import dev.orderproducer.testing.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On a compacted topic, a run's keys must meet the topic's own. */
class CompactedKeysIT {
  private static final String KEY_SCHEMA =
      "{\"type\":\"record\",\"name\":\"Key\",\"doc\":\"%s\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"}]}";

  @TempDir Path folder;
  private final String topic = KAFKA.topic(1, Map.of("cleanup.policy", "compact"));

  private static void othersWrite(String topic, String... keys) {
    KAFKA.write(
        Stream.of(keys)
            .map(key -> new ProducerRecord<>(topic, key.getBytes(UTF_8), "old".getBytes(UTF_8)))
            .toList());
  }

  private Ended csv(Object... flags) {
    return Invoked.pipe("id,shop\n7,a\n", KAFKA.flags(topic), "-", "--format", "csv", flags);
  }

  private Ended envelopes(String lines, Object... flags) {
    return Invoked.pipe(lines, KAFKA.flags(topic), "-", "--format", "envelope", flags);
  }

  private List<String> keysInHex() {
    return KAFKA.records(topic).stream()
        .map(record -> HexFormat.of().formatHex(record.key()))
        .toList();
  }

  private int registerKey(String version) {
    return REGISTRY.register(topic + "-key", "AVRO", KEY_SCHEMA.formatted(topic + version));
  }

  private List<String> registry() {
    return List.of("-X", "schema.registry.url=" + REGISTRY.url);
  }

  @Test
  void keysOfAnOlderSchemaVersionAreMetByNamingItsId() {
    int first = registerKey("first");
    KAFKA.writeHex(topic, "00%08x0e".formatted(first), "76");
    csv(registry(), "--key-field", "id", "--load-id", topic).commits();
    int second = registerKey("second");

    csv(registry(), "--key-field", "id").exits(2).says("--key-schema id:" + first);
    csv(registry(), "--key-field", "id", "--key-schema", "id:" + first).commits();
    assertThat(keysInHex()).hasSize(3).containsOnly("00%08x0e".formatted(first));

    csv(registry(), "--key-field", "id", "--key-schema", topic + "-key")
        .exits(2)
        .says("--key-schema id:" + first);
    csv(registry(), "--key-field", "id", "--key-schema", topic + "-key:2").commits();
    assertThat(keysInHex()).endsWith("00%08x0e".formatted(second));
  }

  @Test
  void anEditedKeySchemaFileIsNotRegistered() throws IOException {
    int first = registerKey("first");
    Path schema = folder.resolve("key.avsc");
    List<Object> flags = List.of("--key-field", "id", "--key-schema", schema, "--register-schema");
    KAFKA.writeHex(topic, "00%08x0e".formatted(first), "76");
    Files.writeString(schema, KEY_SCHEMA.formatted(topic + "first"));
    csv(registry(), flags).commits();

    Files.writeString(schema, KEY_SCHEMA.formatted(topic + "second"));
    csv(registry(), flags).exits(2).says("Give --key-schema id:" + first);
    assertThat(REGISTRY.versions(topic + "-key")).isEqualTo(1);
    csv(registry(), "--key-field", "id", "--key-schema", "id:" + first).commits();
    assertThat(keysInHex()).hasSize(3).containsOnly("00%08x0e".formatted(first));
  }

  @Test
  void aKeySchemaFileIsOfferedEachIdThatTheTopicHas() throws IOException {
    int first = registerKey("first");
    int second = registerKey("second");
    KAFKA.writeHex(topic, "00%08x0e".formatted(first), "76");
    KAFKA.writeHex(topic, "00%08x10".formatted(second), "76");
    Path schema =
        Files.writeString(folder.resolve("key.avsc"), KEY_SCHEMA.formatted(topic + "third"));

    csv(registry(), "--key-field", "id", "--key-schema", schema, "--register-schema")
        .exits(2)
        .says("--key-schema id:%d or --key-schema id:%d, whichever".formatted(first, second));
  }

  @Test
  void aLoadThatBeganWithADumpOfOlderKeysIsHeldToTheirId() {
    int first = registerKey("first");
    registerKey("second");
    String key = "00%08x0e".formatted(first);
    String dump =
        "{\"key_base64\":\"%s\",\"value\":\"old\"}\n"
            .formatted(Base64.getEncoder().encodeToString(HexFormat.of().parseHex(key)));
    envelopes(dump, registry(), "--load-id", topic).commits();

    String grown = dump + "{\"key\":{\"id\":7},\"value\":\"new\"}\n";
    envelopes(grown, registry(), "--load-id", topic).exits(2).says("Give --key-schema id:" + first);
    envelopes(grown, registry(), "--load-id", topic, "--key-schema", "id:" + first).commits();
    envelopes(grown + "{\"key\":{\"id\":7},\"value\":null}\n", registry(), "--load-id", topic)
        .commits();
    assertThat(keysInHex()).containsExactly(key, key, key);
  }

  @Test
  void aKeySchemaThatCameAfterPlainKeysIsRefused() {
    othersWrite(topic, "7");
    registerKey("first");

    csv(registry(), "--key-field", "id").exits(2).says("Give --key-schema none");
    csv(registry(), "--key-field", "id", "--key-schema", "none").commits();
    assertThat(keysInHex()).containsExactly("37", "37");
  }

  @Test
  void aDumpWhoseKeysCarryAnotherIdIsRefused() {
    KAFKA.writeHex(topic, "00000000010e", "76");

    envelopes("{\"key_base64\":\"AAAAAAIO\",\"value\":null}")
        .exits(2)
        .says("schema id 1", "carries the id 2");
    envelopes("{\"key_base64\":\"AAAAAAEO\",\"value\":null}").commits();
  }

  @Test
  void namingTheTopicsIdDoesNotSendADumpsOtherId() {
    int first = registerKey("first");
    int second = registerKey("second");
    KAFKA.writeHex(topic, "00%08x0e".formatted(first), "76");
    String key =
        Base64.getEncoder().encodeToString(HexFormat.of().parseHex("00%08x0e".formatted(second)));
    String dump = "{\"key_base64\":\"" + key + "\",\"value\":null}";

    envelopes(dump, registry(), "--key-schema", "id:" + first)
        .exits(2)
        .says("carries the id " + second);
    envelopes(dump, registry(), "--key-schema", "id:" + second).commits();
  }

  @Test
  void schemaNoneDoesNotInsistOnPlainKeys() {
    int first = registerKey("first");
    registerKey("second");
    String key = "00%08x0e".formatted(first);
    KAFKA.writeHex(topic, key, "76");
    String tombstone = "{\"key\":{\"id\":7},\"value\":null}";

    envelopes(tombstone, registry(), "--schema", "none")
        .exits(2)
        .says("Give --key-schema id:" + first);
    envelopes(tombstone, registry(), "--schema", "none", "--key-schema", "id:" + first).commits();
    assertThat(keysInHex()).containsExactly(key, key);
  }

  @Test
  void aNamedSchemaDoesNotFrameTheKeysOfATopicWithPlainJsonKeys() throws IOException {
    othersWrite(topic, "{\"id\":7}");
    Path schema = Files.writeString(folder.resolve("key.avsc"), KEY_SCHEMA.formatted(topic));

    csv(registry(), "--key-field", "id", "--key-schema", schema, "--register-schema")
        .exits(2)
        .says("has a schema");
    assertThat(REGISTRY.versions(topic + "-key")).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"city":"K\\u00f6ln"} | {"city":"Köln"}       | 2
          {"city":"Köln"}       | {"city":"K\\u00f6ln"} | 2
          {"city":"K\\u00f6ln"} | {"city":"Bonn"}       | 0
          {"city":"K\\u00F6ln"} | {"city":"K\\u00f6ln"} | 2
          {"shop":"H\\u0026M"}  | {"shop":"C&A"}        | 2
          {"shop":"H&M"}        | {"shop":"H\\u0026M"}  | 2
          {"shop":"H\\u0026M"}  | {"shop":"a/\\"b\\""}  | 0
          {"no":"2026\\/17"}    | {"no":"2026/17"}      | 2
          {"by":"EU\\\\uwe"}      | {"by":"Jörg"}         | 0
          {"by":"Jörg"}         | {"by":"EU\\\\uwe"}      | 0
          {"by":"Kö\\\\uwe"}      | {"by":"B\\u00e4r"}    | 2
          {"size":42}           | {"size":42.5}         | 0
          {"size":42.0}         | {"size":43}           | 2
          C:\\users\\             | D:\\users              | 0
          "7"                   | 7                     | 2
          7                     | {"id":7}              | 2
          7                     | A7                    | 0
          {"id":1,"shop":null}  | {"id":2,"shop":"a"}   | 0
          """)
  void otherSpellingsAreJudgedTooAndADeletedKeyDoesNotCount(String theirs, String ours, int exit) {
    othersWrite(topic, theirs, "{stray");
    KAFKA.write(List.of(new ProducerRecord<>(topic, "{stray".getBytes(UTF_8), null)));

    Invoked.run(KAFKA.flags(topic), "--order", ours + "=v").exits(exit);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"7", "{\"id\":\"7\"}", "{\"id\": 7}", "{\"id\":7} ", "{\"ID\":7}", "{\"id\":7.0}"})
  void aKeyOfAnotherShapeIsRefusedWhereverItStandsUnlessTheUserInsists(String key) {
    othersWrite(topic, "{\"id\":7}", "{\"id\":1200}");
    List<Object> run =
        List.of(KAFKA.flags(topic), "--order", "{\"id\":8}=v", "--order", key + "=v");

    Invoked.run(run).exits(2).says("'{\"id\":1200}'", "--order:2 is '" + key + "'");
    Invoked.run(run, "--schema", "none").exits(2);
    assertThat(KAFKA.written(topic)).isEqualTo(2);
    Invoked.run(run, "--key-schema", "none").commits();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\":7}",
        "{\"id\":\"7\"}",
        "{\"shop\":\"a\",\"id\":7}",
        "{\"shop\":\"a\",\"id\":\"7\"}"
      })
  void theAdvisedFlagsGiveTheTopicsKey(String key) throws IOException {
    othersWrite(topic, key);
    String refusal = csv("--key-field", "id", "--key-field", "shop").exits(2).err();
    Matcher advice =
        Pattern.compile("give (--key-field .*) key.json, where .* holds (\\{.*})\\.")
            .matcher(refusal);
    assertThat(advice.find()).as(refusal).isTrue();

    csv(advice.group(1).split(" "), Files.writeString(folder.resolve("key.json"), advice.group(2)))
        .commits();
    assertThat(KAFKA.records(topic))
        .map(record -> Kafka.text(record.key()))
        .containsExactly(key, key);
  }

  @Test
  void theRefusalShowsAKeyThatHasTheOtherSpelling() {
    String escaped = "{\"shop\":\"H\\u0026M\"}";
    othersWrite(topic, "{\"shop\":\"a\"}", escaped, "{\"shop\":\"b\"}");

    Invoked.run(KAFKA.flags(topic), "--order", "{\"shop\":\"C&A\"}=v").exits(2).says(escaped);
  }

  @Test
  void aShapeThatNoFlagGivesIsMetByEnvelopes() {
    othersWrite(topic, "{\"id\": 7}");

    csv("--key-field", "id").exits(2).says("as envelopes");
    envelopes("{\"key\":\"{\\\"id\\\": 7}\",\"value\":null}").commits();
  }

  @Test
  void keysOfSeveralShapesAnUncompactedTopicAndALoadThatHasBegunAreNotJudged() {
    String log = KAFKA.topic();
    othersWrite(log, "{\"id\":7}");
    Invoked.run(KAFKA.flags(log), "--order", "7=v").commits();

    Invoked.run(KAFKA.flags(topic), "--order", "{\"id\":1}=v", "--load-id", topic).commits();
    Invoked.run(KAFKA.flags(topic), "--order", "{\"id\":1}=v", "--order", "2=v", "--load-id", topic)
        .commits();
    Invoked.run(KAFKA.flags(topic), "--order", "{\"no\":3}=v").commits();
  }

  private static String dumped(int partition, int offset, long timestamp, String value) {
    return "{\"key\":\"k\",\"value\":\"%s\",\"partition\":%d,\"offset\":%d,\"timestamp\":%d}\n"
        .formatted(value, partition, offset, timestamp);
  }

  @Test
  void aDumpThatListsAKeysOldValueLastIsRefusedUntilItIsSorted() throws IOException {
    String dump = dumped(0, 5, 2000, "new") + dumped(1, 9, 1000, "old");
    Path rejects = folder.resolve("rejects");

    envelopes(dump, "--rejects", rejects)
        .exits(2)
        .says("stdin:2: ", "old value would land last", "sort_by(.timestamp // .ts)");
    Invoked.pipe(dump, KAFKA.flags(KAFKA.topic()), "-", "--format", "envelope").commits();
    Invoked.pipe(
            dump,
            KAFKA.flags(KAFKA.topic(2, Map.of("cleanup.policy", "compact"))),
            "-",
            "--format",
            "envelope",
            "--preserve",
            "partition")
        .commits();

    Path file = Files.writeString(folder.resolve("dump"), dump);
    envelopes(
            Launched.shell("jq -sc 'sort_by(.timestamp // .ts)[]' \"$1\"", file)
                .end()
                .exits(0)
                .out())
        .commits();
    assertThat(KAFKA.committed(topic)).containsExactly("k=old", "k=new");
  }

  @Test
  void withinAPartitionTheOffsetsDecideWhateverTheTimestampsSay() {
    String older = dumped(0, 5, 2000, "old");
    String newer = dumped(0, 6, 1000, "new");

    envelopes(newer + older).exits(2).says("later offset 6", "move this line above");
    envelopes(older + newer).commits();
  }
}
