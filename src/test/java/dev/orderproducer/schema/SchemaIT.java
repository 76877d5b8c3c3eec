package dev.orderproducer.schema;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.Await;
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
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Topics with a schema, on a real broker and a real registry. */
class SchemaIT {
  private static final String FIELDS =
      """
      {"name":"id","type":"string"},{"name":"note","type":["null","string"],"default":null},
      {"name":"total","type":{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}}\
      """;
  private static final String ORDER = record("Order", FIELDS);

  @TempDir Path folder;
  private final String topic = KAFKA.topic();
  private final String subject = topic + "-value";

  private static String record(String name, String fields) {
    return "{\"type\":\"record\",\"name\":\"" + name + "\",\"fields\":[" + fields + "]}";
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Ended send(String format, String input, Object... flags) {
    return Invoked.pipe(
        input, KAFKA.flags(topic), REGISTRY.flags(), "-", "--format", format, flags);
  }

  private Ended csv(String input, Object... flags) {
    return send("csv", input, "--key-field", "id", flags);
  }

  private Ended consume(Object... flags) {
    return Invoked.run("consume", KAFKA.flags(topic), REGISTRY.flags(), flags);
  }

  private static String hex(byte[] bytes) {
    return bytes == null ? null : HexFormat.of().formatHex(bytes);
  }

  private List<String> values() {
    return KAFKA.records(topic).stream().map(record -> hex(record.value())).toList();
  }

  private static String framed(int id, String rest) {
    return "00%08x%s".formatted(id, rest);
  }

  private void sendRaw(String key, String value, org.apache.kafka.common.header.Header... headers) {
    try (var producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", KAFKA.bootstrap()),
            new ByteArraySerializer(),
            new ByteArraySerializer())) {
      Await.result(
          producer.send(
              new ProducerRecord<>(
                  topic,
                  0,
                  key == null ? null : HexFormat.of().parseHex(key),
                  value == null ? null : HexFormat.of().parseHex(value),
                  List.of(headers))));
    }
  }

  @Test
  void aCsvGoesOutAsAvroBesideAPlainKeyAndComesBackAsJsonThatLoadsAgain() {
    int id = REGISTRY.register(subject, "AVRO", ORDER);
    JsonNode result =
        csv("id;note;total\na;hi;19,90\nb;;19.90\n", "-o", "json")
            .exits(0)
            .says(subject + " version 1 (id " + id + ")")
            .json();
    assertThat(result.get("schemas").toString())
        .isEqualTo(
            "[{\"topic\":\"%s\",\"part\":\"value\",\"subject\":\"%s\",\"version\":1,\"id\":%d}]",
            topic, subject, id);
    List<String> bytes =
        List.of(framed(id, "0261" + "02046869" + "0407c6"), framed(id, "0262" + "00" + "0407c6"));
    assertThat(values()).isEqualTo(bytes);
    Ended printed = consume().exits(0);
    assertThat(printed.lines())
        .containsExactly(
            "a\t{\"id\":\"a\",\"note\":\"hi\",\"total\":19.90}",
            "b\t{\"id\":\"b\",\"note\":null,\"total\":19.90}");
    String dump = consume("-o", "json").exits(0).out();
    assertThat(dump).contains("\"value_decoded\":{\"id\":\"a\"").doesNotContain("key_decoded");
    send("lines", printed.out(), "--key-separator", "\\t").commits();
    send("envelope", dump).commits();
    assertThat(values()).isEqualTo(Stream.of(bytes, bytes, bytes).flatMap(List::stream).toList());
  }

  @Test
  void oneBadOrderSendsNothing() {
    REGISTRY.register(subject, "AVRO", ORDER);
    csv("id,total\na,1\nb,19.999\nc,two\n")
        .exits(2)
        .says("stdin:3: total: ", "stdin:4: total: ", "2 problems");
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void aProtobufMessageIsPickedByNameAndGetsItsIndexes() {
    String money = Kafka.unique("money") + ".proto";
    REGISTRY.register(
        money, "PROTOBUF", "syntax = \"proto3\"; package shop; message Money { int64 cents = 1; }");
    int id =
        REGISTRY.register(
            subject,
            "PROTOBUF",
            """
            syntax = "proto3"; package shop; import "%s";
            message First { map<string, string> tags = 2; enum E { A = 0; } message Nested { string id = 1; } string id = 1; }
            enum Between { B = 0; }
            message Second { string id = 1; Money total = 2; }
            """
                .formatted(money),
            money);
    csv("id\na\n").exits(2).says("--message", "'shop.First', 'shop.Second'");
    csv("id\na\n", "--message", "First").commits();
    csv("id,total.cents\na,9007199254740993\n", "--message", "Second").commits();
    csv("id\na\n", "--message", "shop.First.Nested").commits();
    assertThat(values())
        .containsExactly(
            framed(id, "00" + "0a0161"),
            framed(id, "0202" + "0a0161" + "1209088180808080808010"),
            framed(id, "040000" + "0a0161"));
    assertThat(consume().exits(0).lines())
        .containsExactly(
            "a\t{\"tags\":{},\"id\":\"a\"}",
            "a\t{\"id\":\"a\",\"total\":{\"cents\":9007199254740993}}",
            "a\t{\"id\":\"a\"}");
  }

  @Test
  void aJsonSchemaFramesItsJsonWithARegistryAndNotWithout() throws IOException {
    Path schema =
        file(
            "order.json",
            "{\"type\":\"object\",\"properties\":{\"id\":{\"type\":\"string\"},\"n\":{\"type\":\"integer\"}}}");
    String typed = "{\"id\":\"007\",\"n\":2}";
    Invoked.pipe(
            "id,n\n007,2\n",
            KAFKA.flags(topic),
            "-",
            "--format",
            "csv",
            "--key-field",
            "id",
            "--schema",
            schema)
        .commits();
    int id =
        csv("id,n\n007,2\n", "--schema", schema, "--register-schema", "-o", "json")
            .exits(0)
            .json()
            .at("/schemas/0/id")
            .asInt();
    assertThat(values())
        .containsExactly(hex(typed.getBytes(UTF_8)), framed(id, hex(typed.getBytes(UTF_8))));
    assertThat(consume().exits(0).lines()).containsExactly("007\t" + typed, "007\t" + typed);
  }

  @Test
  void aRecordKeyIsMadeOfTwoColumns() {
    REGISTRY.register(
        subject,
        "AVRO",
        record(
            "Line", "{\"name\":\"id\",\"type\":\"string\"},{\"name\":\"line\",\"type\":\"int\"}"));
    int key =
        REGISTRY.register(
            topic + "-key",
            "AVRO",
            record(
                "Key",
                "{\"name\":\"id\",\"type\":\"string\"},{\"name\":\"line\",\"type\":\"int\"}"));
    csv("id,line\na,2\n", "--key-field", "line").commits();
    send("json", "{\"line\":2,\"id\":\"a\"}", "--key-field", "id", "--key-field", "line").commits();
    assertThat(KAFKA.records(topic))
        .map(record -> hex(record.key()))
        .containsExactly(framed(key, "026104"), framed(key, "026104"));
    assertThat(consume().lines()).allMatch(line -> line.startsWith("{\"id\":\"a\",\"line\":2}\t"));
  }

  @Test
  void anEightByteKeyThatLooksFramedStaysAsItIsBothWays() {
    int id = REGISTRY.register(subject, "AVRO", "\"string\"");
    String key = framed(id, "046162");
    sendRaw(key, framed(id, "046162"));
    JsonNode dumped = consume("-o", "json").exits(0).json();
    assertThat(dumped.has("key_decoded")).isFalse();
    assertThat(dumped.get("value_decoded").asText()).isEqualTo("ab");
    REGISTRY.register(topic + "-key", "AVRO", "\"long\"");
    send("envelope", dumped.toString()).commits();
    assertThat(KAFKA.records(topic)).map(record -> hex(record.key())).containsExactly(key, key);
  }

  @Test
  void aTombstoneHasNoFrame() {
    REGISTRY.register(subject, "AVRO", ORDER);
    send("envelope", "{\"key\":\"a\",\"value\":null}").commits();
    assertThat(values()).containsExactly((String) null);
  }

  @Test
  void onlyTheFlagRegistersAndOnlyOnceTheInputHasPassed() throws IOException {
    REGISTRY.register(subject, "AVRO", ORDER);
    csv("id,total\na,1\n", "--schema", file("same.avsc", ORDER)).commits();
    List<Object> edited =
        List.of(
            "--schema",
            file(
                "edited.avsc",
                record("Order", FIELDS + ",{\"name\":\"n\",\"type\":\"int\",\"default\":0}")));
    csv("id,total\na,1\n", edited, "-X", "auto.register.schemas=true")
        .exits(2)
        .says("--register-schema");
    csv("id,total\na,x\n", edited, "--register-schema").exits(2);
    csv("id,total\na,1\n", edited, "--register-schema", "--dry-run").exits(0);
    assertThat(REGISTRY.versions(subject)).isEqualTo(1);
    csv("id,total\na,1\n", edited, "--register-schema").commits().says("Registered");
    assertThat(REGISTRY.versions(subject)).isEqualTo(2);
    assertThat(consume().exits(0).lines().get(1)).endsWith("\"n\":0}");
    REGISTRY.call("PUT", "/config/" + subject, Map.of("compatibility", "BACKWARD"));
    csv(
            "id\n1\n",
            "--schema",
            file("other.avsc", record("Order", "{\"name\":\"id\",\"type\":\"int\"}")),
            "--register-schema")
        .exits(2)
        .says("incompatible");
  }

  @Test
  void aFilesReferencesAreRegisteredWithIt() throws IOException {
    String name = Kafka.unique("Address").replace("-", "");
    file("address.avsc", record(name, "{\"name\":\"zip\",\"type\":\"string\"}"));
    Path order =
        file(
            "order.avsc",
            record(
                "Order",
                "{\"name\":\"id\",\"type\":\"string\"},{\"name\":\"to\",\"type\":\""
                    + name
                    + "\"}"));
    csv("id,to.zip\na,05022\n", "--schema", order, "--register-schema").commits();
    csv("id,to.zip\na,05022\n").commits();
    assertThat(consume().exits(0).lines())
        .hasSize(2)
        .containsOnly("a\t{\"id\":\"a\",\"to\":{\"zip\":\"05022\"}}");
  }

  @Test
  void aSchemaIsNamedBySubjectVersionOrId() {
    String other = Kafka.unique("other");
    int first =
        REGISTRY.register(other, "AVRO", record("A", "{\"name\":\"id\",\"type\":\"string\"}"));
    int second =
        REGISTRY.register(other, "AVRO", record("A", "{\"name\":\"id\",\"type\":\"int\"}"));
    csv("id\n1\n").exits(2).says("no subject " + subject, "--schema none");
    csv("id\n1\n", "--schema", other + ":9").exits(2).says("version 9");
    for (String name : List.of(other, other + ":1", "id:" + second)) {
      csv("id\n1\n", "--schema", name).commits();
    }
    assertThat(values())
        .containsExactly(framed(second, "02"), framed(first, "0231"), framed(second, "02"));
  }

  @Test
  void thePropertiesAloneAreEnough() {
    List<Object> flags = List.of(KAFKA.flags(topic), "--order", "a={\"id\":\"a\",\"total\":0}");
    List<String> url = List.of("-X", "schema.registry.url=" + REGISTRY.url);
    List<String> serializer =
        List.of("-X", "value.serializer=io.confluent.kafka.serializers.KafkaAvroSerializer");
    Invoked.run(flags, serializer).exits(2).says("--registry", "--schema none");
    Invoked.run(flags, url, serializer).exits(2).says("no subject");
    Invoked.run(flags, url).commits().says("as plain text");
    int id = REGISTRY.register(subject, "AVRO", ORDER);
    Invoked.run(flags, url, serializer).commits();
    assertThat(values()).hasSize(2).endsWith(framed(id, "0261000200"));
  }

  @Test
  void plainTextIsRefusedForATopicOfFramedRecords() {
    sendRaw(null, framed(7, "0261"));
    sendRaw("6b", null);
    try (var open = KAFKA.openTransaction(Kafka.unique("open"), topic, "a", "plain")) {
      Invoked.run(KAFKA.flags(topic), "--sample")
          .exits(2)
          .says("--registry", "--schema none", "Nothing was sent");
      open.abortTransaction();
    }
    Invoked.pipe("{\"id\":1}", KAFKA.flags(topic), "-", "--format", "json", "--no-key")
        .exits(2)
        .says("--registry", "--schema none");
    assertThat(KAFKA.records(topic)).hasSize(2);
    Invoked.run(KAFKA.flags(topic), "--sample", "--schema", "none").commits();
  }

  @Test
  void aFramedValueIsNeverFramedTwiceAndMustBelongToTheSubject() {
    int old = REGISTRY.register(subject, "AVRO", "\"string\"");
    int foreign = REGISTRY.register(Kafka.unique("foreign"), "AVRO", record("Foreign", ""));
    REGISTRY.register(subject, "AVRO", ORDER);
    IntFunction<String> asText =
        id -> "{\"value\":\"\\u0000\\u0000\\u0000\\u0000\\u%04x\\u0002a\"}".formatted(id);
    send("envelope", asText.apply(foreign)).exits(2).says("no version of " + subject);
    send("envelope", asText.apply(old)).commits();
    assertThat(values()).containsExactly(framed(old, "0261"));
  }

  @Test
  void aValueThatDoesNotFitItsSchemaIsPrintedAsItIsAndFailsTheRead() {
    int id = REGISTRY.register(subject, "AVRO", "\"string\"");
    sendRaw(null, "6869");
    sendRaw(null, framed(id, "f0ffffff0f"));
    sendRaw(null, framed(id, "0261"));
    assertThat(consume().exits(1).says("Offset 1 of " + topic + "-0", "ends early").lines())
        .hasSize(3)
        .startsWith("\thi")
        .endsWith("\ta");
  }

  @Test
  void aKilledLoadFinishesUnderItsOwnSchemaAndFlags() throws IOException {
    String fields =
        "{\"name\":\"id\",\"type\":\"int\"},{\"name\":\"at\",\"type\":{\"type\":\"long\",\"logicalType\":\"timestamp-millis\"}}";
    int id = REGISTRY.register(subject, "AVRO", record("Timed", fields));
    Path orders =
        file(
            "orders.csv",
            "id,at\n"
                + IntStream.range(0, 4000)
                    .mapToObj(i -> i + ",2026-01-02 03:04\n")
                    .collect(joining()));
    List<Object> load =
        List.of(
            KAFKA.flags(topic),
            orders,
            "--key-field",
            "id",
            "--load-id",
            Kafka.unique("load"),
            "--commit-every");
    Launched first = Launched.jar(load, 1, REGISTRY.flags(), "--time-zone", "UTC");
    Await.until("progress", () -> KAFKA.written(topic) > 10);
    first.kill().exits(137);
    REGISTRY.register(
        subject, "AVRO", record("Timed", fields + ",{\"name\":\"required\",\"type\":\"int\"}"));
    Invoked.run(load, 4000, REGISTRY.flags(), "--time-zone", "Europe/Berlin")
        .exits(2)
        .says("with --time-zone UTC");
    Invoked.run(load, 4000).exits(2).says("encoded with " + subject + " version 1", "--registry");
    Invoked.run(load, 4000, REGISTRY.flags(), "--time-zone", "UTC").commits().says("Skipped");
    assertThat(KAFKA.countInSequence(topic)).isEqualTo(4000);
    assertThat(values()).allMatch(value -> value.startsWith(framed(id, "")));
  }

  @Test
  void aSchemaThatIsNamedAppliesOnlyToOrdersNotYetSent() {
    String fields = "{\"name\":\"id\",\"type\":\"string\"},{\"name\":\"n\",\"type\":%s}";
    int first =
        REGISTRY.register(subject, "AVRO", record("N", fields.formatted("[\"null\",\"int\"]")));
    List<String> load = List.of("--load-id", Kafka.unique("load"));
    csv("id,n\na,\n", load).commits();
    int second = REGISTRY.register(subject, "AVRO", record("N", fields.formatted("\"int\"")));
    csv("id,n\na,\nb,1\n", load, "--schema", subject).commits();
    csv("id,n\na,\nb,1\nc,1\n", load).commits();
    assertThat(values())
        .containsExactly(
            framed(first, "026100"), framed(second, "026202"), framed(second, "026302"));
  }

  @Test
  void aLoadThatBeganPlainStaysSo() {
    List<Object> load = List.of(KAFKA.flags(topic), "-", "--load-id", Kafka.unique("load"));
    Invoked.pipe("a\n", load).commits();
    REGISTRY.register(subject, "AVRO", "\"string\"");
    Invoked.pipe("a\nb\n", load, REGISTRY.flags())
        .exits(2)
        .says("were plain text", "--schema none");
    Invoked.pipe("a\nb\n", load, "-X", "schema.registry.url=" + REGISTRY.url).commits();
    assertThat(KAFKA.committed(topic)).containsExactly("null=a", "null=b");
  }

  @Test
  void aRunWithoutASchemaLoadsNoneOfTheLibraries() throws IOException {
    assertThat(
            Launched.withJvm(
                    List.of("-Xlog:class+load:stdout"), KAFKA.flags(topic), "--order", "a=1")
                .end()
                .exits(0)
                .out())
        .contains("DeadlineProducer")
        .doesNotContain(
            "org.apache.avro",
            " com.google.protobuf",
            "com.networknt",
            "com.squareup",
            "kotlin",
            "jackson.databind");
  }

  @Test
  void aMillionRowsGoToAvroInAHeapOf64() throws IOException {
    REGISTRY.register(subject, "AVRO", ORDER);
    Path orders =
        Files.write(
            folder.resolve("orders.csv"),
            (Iterable<String>)
                () ->
                    IntStream.range(-1, 1_000_000)
                        .mapToObj(i -> i < 0 ? "id,note,total" : i + ",ripe,19.90")
                        .iterator());
    Launched.withJvm(
            List.of("-Xmx64m"), KAFKA.flags(topic), REGISTRY.flags(), orders, "--key-field", "id")
        .end()
        .commits();
    assertThat(KAFKA.countInSequence(topic)).isEqualTo(1_000_000);
  }

  @Test
  void aRowThatTheCheckSetAsideIsNotSentOnceItsSchemaIsRegistered() throws IOException {
    String second = record(Kafka.unique("Later").replace("-", ""), "");
    int old = REGISTRY.register(subject, "AVRO", "\"string\"");
    int later = REGISTRY.register(Kafka.unique("source"), "AVRO", second);
    String dump =
        Stream.of(framed(old, "0261"), framed(later, ""))
            .map(
                value ->
                    "{\"value_base64\":\""
                        + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(value))
                        + "\"}\n")
            .collect(joining());
    JsonNode result =
        send(
                "envelope",
                dump,
                "--schema",
                file("v2.avsc", second),
                "--register-schema",
                "--rejects",
                folder.resolve("r"),
                "-o",
                "json")
            .exits(0)
            .json();
    assertThat(
            Stream.of("orders", "rejected", "committed", "pending")
                .map(field -> result.get(field).asInt()))
        .containsExactly(1, 1, 1, 0);
    assertThat(values()).containsExactly(framed(old, "0261"));
  }

  @Test
  void anOrderThatNestsTooDeepIsARejectOnAnyStackAndTheDeepestIsReadBack() throws IOException {
    REGISTRY.register(
        subject, "AVRO", record("Link", "{\"name\":\"next\",\"type\":[\"null\",\"Link\"]}"));
    IntFunction<String> nested = depth -> "{\"next\":".repeat(depth) + "null" + "}".repeat(depth);
    Path orders = file("deep.jsonl", nested.apply(990) + "\n" + nested.apply(100) + "\n");
    Launched.withJvm(
            List.of("-Xss1m"),
            KAFKA.flags(topic),
            REGISTRY.flags(),
            orders,
            "--no-key",
            "--rejects",
            folder.resolve("r"))
        .end()
        .commits()
        .says("deep.jsonl:1: ", "limit of 100 levels");
    assertThat(consume().exits(0).lines()).containsExactly("\t" + nested.apply(100));
  }

  @Test
  void aFirstLoadWithAnIncompatibleSchemaCreatesNothing() throws IOException {
    REGISTRY.register(subject, "AVRO", "\"string\"");
    REGISTRY.call("PUT", "/config/" + subject, Map.of("compatibility", "BACKWARD"));
    String loads = Kafka.unique("loads");
    send(
            "lines",
            "1\n",
            "--schema",
            file("n.avsc", "\"int\""),
            "--register-schema",
            "--load-id",
            topic,
            "--load-topic",
            loads)
        .exits(2)
        .says("incompatible");
    assertThat(KAFKA.exists(loads)).isFalse();
  }

  @Test
  void aSecondVersionOfASchemaWithReferencesIsRegistered() throws IOException {
    String address = Kafka.unique("Address").replace("-", "");
    file("address.avsc", record(address, "{\"name\":\"zip\",\"type\":\"string\"}"));
    String fields =
        "{\"name\":\"id\",\"type\":\"string\"},{\"name\":\"to\",\"type\":\"" + address + "\"}";
    csv(
            "id,to.zip\na,1\n",
            "--schema",
            file("order.avsc", record("Order", fields)),
            "--register-schema")
        .commits();
    REGISTRY.call("PUT", "/config/" + subject, Map.of("compatibility", "BACKWARD"));

    Path compatible =
        file(
            "order.avsc",
            record("Order", fields + ",{\"name\":\"n\",\"type\":\"int\",\"default\":1}"));
    csv("id,to.zip\nb,2\n", "--schema", compatible, "--register-schema").commits();
    assertThat(REGISTRY.versions(subject)).isEqualTo(2);

    String loads = Kafka.unique("loads");
    Path breaking =
        file("order.avsc", record("Order", fields + ",{\"name\":\"m\",\"type\":\"int\"}"));
    csv(
            "id,to.zip,m\nc,3,3\n",
            "--schema",
            breaking,
            "--register-schema",
            "--load-id",
            topic,
            "--load-topic",
            loads)
        .exits(2)
        .says("incompatible");
    assertThat(KAFKA.exists(loads)).isFalse();
    assertThat(values()).hasSize(2);
  }

  @Test
  void aBreakingChangeIsRegisteredWhereNoLevelIsSet() throws IOException {
    REGISTRY.register(subject, "AVRO", ORDER);
    Path breaking = file("order.avsc", record("Order", "{\"name\":\"id\",\"type\":\"int\"}"));

    csv("id\n7\n", "--schema", breaking, "--register-schema").commits();
    assertThat(REGISTRY.versions(subject)).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "o.avsc |"
            + " {\"type\":\"record\",\"name\":\"O\",\"fields\":[{\"name\":\"id\",\"type\":\"string\"}]}",
        "o.json | {\"type\":\"object\",\"properties\":{\"id\":{\"type\":\"string\"}}}",
        "o.proto | syntax = \"proto3\"; message O { string id = 1; }"
      })
  void aLoadRegistersAFileOfAnyTypeAndGoesOnWithOrWithoutIt(String name, String text)
      throws IOException {
    Path schema = file(name, text);
    csv("id\na\n", "--load-id", topic, "--schema", schema, "--register-schema").commits();
    csv("id\na\nb\n", "--load-id", topic, "--schema", schema).commits();
    csv("id\na\nb\nc\n", "--load-id", topic).commits();
    assertThat(consume().exits(0).lines())
        .containsExactly("a\t{\"id\":\"a\"}", "b\t{\"id\":\"b\"}", "c\t{\"id\":\"c\"}");
  }

  @Test
  void aKeySchemaThatTheRegistryRefusesLeavesNoValueSchema() throws IOException {
    String topic = KAFKA.topic();
    String record =
        "{\"type\":\"record\",\"name\":\"%s\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"}]}";
    List<Object> run =
        List.of(KAFKA.flags(topic), REGISTRY.flags(), "-", "--format", "csv", "--key-field", "id");
    Invoked.pipe(
            "id\n1\n",
            run,
            "--register-schema",
            "--schema",
            Files.writeString(folder.resolve("value.avsc"), record.formatted("Order")),
            "--key-schema",
            Files.writeString(folder.resolve("key.avsc"), record.formatted("Order-Key")))
        .exits(2)
        .says("does not take the schema for " + topic + "-key");
    Invoked.pipe("id\n1\n", run).exits(2).says("no subject " + topic + "-value");
  }
}
