package dev.orderproducer.guard.look;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a compacted topic, keys with the topic's schema id must also be written as its own are. */
class EncodedKeysIT {
  private static final HexFormat HEX = HexFormat.of();

  private final String topic = KAFKA.topic(1, Map.of("cleanup.policy", "compact"));
  private int id;

  /** Returns the key in hex. */
  private String othersWrite(String type, String schema, String bodyInHex) {
    id = REGISTRY.register(topic + "-key", type, schema);
    String key = "00%08x%s".formatted(id, bodyInHex);
    KAFKA.writeHex(topic, key, "76");
    return key;
  }

  private String othersWriteJson(String key) {
    return othersWrite(
        "JSON",
        """
        {"title":"%s","type":"object","properties":{"shop":{"type":"string"},"id":{"type":"number"}}}\
        """
            .formatted(topic),
        HEX.formatHex(key.getBytes(UTF_8)));
  }

  private Ended send(String format, String input, Object... flags) {
    return Invoked.pipe(
        input,
        KAFKA.flags(topic),
        "-X",
        "schema.registry.url=" + REGISTRY.url,
        "-",
        "--format",
        format,
        flags);
  }

  private Ended csv(String flags) {
    return send("csv", "id,shop\n7,a\n", List.of(flags.formatted(id).strip().split(" ")));
  }

  private Ended tombstone(String keyField, Object... flags) {
    return send("envelope", "{" + keyField + ",\"value\":null}", flags);
  }

  private List<String> keysInHex() {
    return KAFKA.records(topic).stream().map(record -> HEX.formatHex(record.key())).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--key-schema id:%d"})
  void fieldsInAnotherSequenceAreRefusedWithTheFlagsForTheTopics(String naming) {
    String key = othersWriteJson("{\"shop\":\"a\",\"id\":7}");
    String advice = "--key-field shop --key-field id";

    csv("--key-field id --key-field shop " + naming).exits(2).says("give " + advice + ",");
    csv(advice + " " + naming).commits();
    assertThat(keysInHex()).containsExactly(key, key);
  }

  @Test
  void keysWithSpacesAreMetByEnvelopes() {
    String key = othersWriteJson("{\"id\": 7}");

    csv("--key-field id").exits(2).says("as envelopes, each with its key as a string");
    tombstone("\"key\":{\"id\":7}").exits(2).says("as a string");
    tombstone("\"key\":\"{\\\"id\\\": 7}\"").commits();
    assertThat(keysInHex()).containsExactly(key, key);
  }

  @Test
  void aDumpsKeyOfAnotherShapeIsRefusedUnlessItsIdIsNamed() {
    String key = othersWriteJson("{\"id\":7}") + "20";

    tombstone(asBytes(key)).exits(2).says("as they are, give --key-schema id:" + id);
    tombstone(asBytes(key), "--key-schema", "id:" + id).commits();
    assertThat(keysInHex()).endsWith(key);
  }

  private static String asBytes(String keyInHex) {
    return "\"key_base64\":\"" + Base64.getEncoder().encodeToString(HEX.parseHex(keyInHex)) + "\"";
  }

  @Test
  void aStringWithEscapesIsMetByItsBytes() {
    String key =
        othersWrite(
            "JSON",
            "{\"$schema\":\"http://json-schema.org/draft-07/schema#\",\"type\":\"string\"}",
            HEX.formatHex("\"2026\\/17\"".getBytes(UTF_8)));

    assertThat(
            tombstone("\"key\":\"2026/17\"")
                .exits(2)
                .says("as the topic has them, as key_base64")
                .err())
        .doesNotContain("as a string");
    tombstone(asBytes(key)).commits();
    assertThat(keysInHex()).containsExactly(key, key);
  }

  @Test
  void aFractionAndAnOptionalFieldAreNoOtherSpelling() {
    othersWriteJson("{\"id\":7}");

    send("csv", "id\n7.5\n", "--key-field", "id").commits();
    assertThat(send("csv", "id\n7.0\n", "--key-field", "id").exits(2).err())
        .doesNotContain("give --key-field");
    send("envelope", "{\"key\":{\"id\":8,\"shop\":\"a\"},\"value\":\"v\"}").commits();
    tombstone("\"key\":{\"shop\":\"a\",\"id\":8}").exits(2);
    tombstone("\"key\":{\"id\":7.0}").exits(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"%2$s-key", "%2$s-key:1", "id:%d"})
  void aLoadOfEnvelopesIsComparedAgainWhateverNamesItsSchema(String naming) {
    String key = othersWriteJson("{\"shop\":\"a\",\"id\":7}");
    List<String> load = List.of("--load-id", topic, "--key-schema", naming.formatted(id, topic));
    String first = "{\"key\":{\"shop\":\"a\",\"id\":7},\"value\":\"v\"}\n";

    send("envelope", first, load).commits();
    send("envelope", first + "{\"key\":{\"id\":7,\"shop\":\"a\"},\"value\":null}\n", load).exits(2);
    send("envelope", first + "{\"key\":{\"shop\":\"a\",\"id\":7},\"value\":null}\n", load)
        .commits();
    assertThat(keysInHex()).containsExactly(key, key, key);
  }

  @Test
  void theAdviceForPlainValuesKeepsTheKeysSchema() {
    id = REGISTRY.register(topic + "-key", "AVRO", "\"int\"");

    csv("--key-field id --registry " + REGISTRY.url)
        .exits(2)
        .says("--schema none", "add --key-schema " + topic + "-key.");
    csv("--key-field id --schema none --key-schema " + topic + "-key").commits();
    assertThat(keysInHex()).containsExactly("00%08x0e".formatted(id));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--key-schema id:%d"})
  void anotherMessageOfTheSameFileIsRefused(String naming) {
    String key =
        othersWrite(
            "PROTOBUF",
            """
            syntax = "proto3";
            message OrderKey { int32 id = 1; string shop = 2; }
            message ItemRef { int32 id = 1; }
            """,
            "000807120161");

    csv("--key-field id " + naming)
        .exits(2)
        .says("message 'OrderKey'", "of 'ItemRef'", "every field");
    csv("--key-field id --key-field shop " + naming).commits();
    assertThat(keysInHex()).containsExactly(key, key);
  }

  @Test
  void avroThatLooksLikeJsonIsNotJudgedAsJson() {
    // Avro writes the number 17, also as a string's length, with the byte of a quotation mark.
    othersWrite(
        "AVRO",
        """
        {"type":"record","name":"Key","fields":[{"name":"shop","type":"string"},{"name":"id","type":"int"}]}\
        """,
        "22" + "61".repeat(17) + "22");

    csv("--key-field id --key-field shop").commits();
    assertThat(keysInHex()).endsWith("00%08x02610e".formatted(id));
  }
}
