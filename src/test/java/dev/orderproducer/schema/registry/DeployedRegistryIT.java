package dev.orderproducer.schema.registry;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.SchemaFiles;
import dev.orderproducer.testing.StubRegistry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Registries as they are deployed: with contexts, rules, rights and limits. */
class DeployedRegistryIT {
  private static final String MONEY =
      "{'type':'fixed','name':'Money','size':4,'logicalType':'decimal','precision':9,'scale':%s}";
  private static final String ORDER =
      "{'type':'record','name':'O','fields':[{'name':'total','type':'Money'}]}";
  private static final Map<String, Object> USES_MONEY =
      Map.of("references", List.of(Map.of("name", "Money", "subject", "money", "version", 1)));

  @TempDir Path folder;
  private final String topic = KAFKA.topic();
  private final String subject = topic + "-value";
  private StubRegistry stub;

  @BeforeEach
  void start() throws IOException {
    stub = new StubRegistry();
  }

  @AfterEach
  void stop() {
    stub.close();
  }

  private Ended send(String lines, Object... flags) {
    return Invoked.pipe(lines + "\n", KAFKA.flags(topic), stub.flags(), "-", flags);
  }

  private Ended consume(Object... flags) {
    return Invoked.run("consume", KAFKA.flags(topic), stub.flags(), flags);
  }

  @Test
  void aReferenceLiesInItsParentsContext() {
    stub.add("money", MONEY.formatted(2), Map.of());
    int id = stub.add(":.eu:" + subject, ORDER, USES_MONEY);
    send("{\"total\":19.90}").exits(1).says("lacks :.eu:money");
    stub.add(":.eu:money", MONEY.formatted(4), Map.of());
    send("{\"total\":19.90}").commits();
    send("{\"total\":19.90}", "--schema", "id:" + id).commits();
    assertThat(KAFKA.records(topic))
        .hasSize(2)
        .allMatch(record -> ByteBuffer.wrap(record.value()).getInt(5) == 199_000);
    assertThat(consume().exits(0).lines()).containsOnly("\t{\"total\":19.9000}");
  }

  @Test
  void theLatestVersionsRulesCountHoweverTheSchemaIsChosen() throws IOException {
    stub.add(subject, "'string'", Map.of());
    send("a", "--load-id", topic).commits();
    stub.add(
        subject,
        "'string'",
        Map.of(
            "ruleSet",
            Map.of("domainRules", List.of(Map.of("type", "ENCRYPT", "mode", "WRITEREAD")))));
    for (Object schema :
        List.of(new SchemaFiles(folder).file("o.avsc", "'string'"), subject + ":1", "id:1")) {
      send("4111", "--schema", schema).exits(2).says("ENCRYPT");
    }
    send("a\n4111", "--load-id", topic).exits(2).says("ENCRYPT");
    Invoked.run(KAFKA.flags(KAFKA.topic()), stub.flags(), "--order", "a=4111", "--schema", "id:1")
        .exits(2)
        .says("ENCRYPT");
    assertThat(KAFKA.records(topic)).hasSize(1);
  }

  @Test
  void eachUrlHasItsOwnLogin() throws IOException {
    stub.add(subject, "'string'", Map.of());
    try (StubRegistry failing = new StubRegistry()) {
      failing.faults.addAll(Collections.nCopies(50, 500));
      Invoked.run(
              KAFKA.flags(topic),
              "--order",
              "a=b",
              "--registry",
              "http://ann:a@" + failing.address() + ",http://bob:b@" + stub.address())
          .commits();
      assertThat(failing.requests)
          .isNotEmpty()
          .allMatch(request -> request.endsWith("Basic YW5uOmE="));
      assertThat(stub.requests)
          .isNotEmpty()
          .allMatch(request -> request.endsWith("Basic Ym9iOmI="));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "use.latest.with.metadata=major=1, SUBJECT:VERSION",
    "value.schema.id.serializer=x.HeaderSchemaIdSerializer, before the bytes",
    "proxy.host=localhost, https.proxyHost",
    "schema.registry.request.header.X-Team=a, adds the header",
    "context.name.strategy=x.Mine, /contexts/",
    "bearer.auth.credentials.source=OAUTHBEARER, bearer.auth.token",
    "bearer.auth.credentials.source=SASL_OAUTHBEARER_INHERIT, bearer.auth.token"
  })
  void aPropertyThatIsNotObeyedIsRefusedWhereItMatters(String property, String instead) {
    stub.add(subject, "'string'", Map.of());
    send("a", "-X", property).exits(2).says(property.split("=", 2)[0], instead);
    send("a", "-X", property, "--schema", "none").commits();
    consume("-X", property).exits(0);
  }

  @Test
  void aMisspeltUrlInAFileSendsNoPlainText() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("p.properties"),
            "schema.registry.ur=http://" + stub.address() + "\nlinger.msec=5\nhunter2.x");
    assertThat(
            Invoked.run(KAFKA.flags(topic), "--order", "a=b", "--command-config", file)
                .exits(2)
                .says(
                    "schema.registry.ur may be meant as schema.registry.url",
                    "linger.msec is no property")
                .err())
        .doesNotContain("hunter2");
  }

  @Test
  void aSubjectThatIsHiddenIsCaughtByTheLook() {
    stub.add(subject, "'string'", Map.of());
    send("a").commits();
    stub.readable = name -> false;
    stub.denial = 404;
    Invoked.run(
            KAFKA.flags(topic),
            "--order",
            "a=b",
            "-X",
            "schema.registry.url=http://" + stub.address())
        .exits(2)
        .says("or hides it from this login", "has a schema");
  }

  @Test
  void aRightToTheValuesSubjectIsEnoughWithoutKeys() {
    stub.add(subject, "'string'", Map.of());
    stub.readable = subject::equals;
    send("a").commits();
    send("k=b", "--key-separator", "=").exits(1).says(topic + "-key", "--key-schema none");
    send("k=b", "--key-separator", "=", "--key-schema", "none").commits();
    KAFKA.writeHex(topic, "0000000100000007", "00000000010263");
    assertThat(consume().exits(0).says("may not read").lines())
        .map(line -> line.split("\t", -1)[1])
        .containsExactly("a", "b", "c");
  }

  @Test
  void softDeletedVersionsAreStillReadAndReplayed() {
    stub.add("money", MONEY.formatted(2), Map.of());
    stub.add(subject, ORDER, USES_MONEY);
    send("{\"total\":1}").commits();
    stub.add(subject, "'string'", Map.of());
    stub.softDelete("money", 1);
    stub.softDelete(subject, 1);
    String dump = consume("-o", "json").exits(0).out();
    send(dump + dump.replaceFirst("\"value_schema\":\"\\w+\",", ""), "--format", "envelope")
        .commits();
    assertThat(consume().exits(0).lines()).hasSize(3).containsOnly("\t{\"total\":1.00}");
  }

  @Test
  void aGuidThatTheRegistryDoesNotKnowLeavesTheRecordAsItIs() {
    KAFKA.writeHex(
        topic,
        "6b",
        "76",
        new RecordHeader("__value_schema_id", HexFormat.of().parseHex("01" + "09".repeat(16))));
    for (List<String> registry : List.of(stub.flags(), REGISTRY.flags())) {
      assertThat(
              Invoked.run("consume", KAFKA.flags(topic), registry)
                  .exits(1)
                  .says("Offset 0 of " + topic)
                  .lines())
          .containsExactly("k\tv");
    }
    stub.add(subject, "'string'", Map.of());
    send(consume("-o", "json").out(), "--format", "envelope")
        .exits(2)
        .says("a GUID that this registry lacks");
  }

  @Test
  void aBusyRegistryIsLeftAloneForAsLongAsItAsks() {
    stub.add(subject, "'string'", Map.of());
    stub.faults.addAll(List.of(408, 429, 429, 429));
    send("a", "--timeout", "1500ms").exits(1);
    assertThat(stub.requests).hasSizeLessThanOrEqualTo(2);
    stub.faults.clear();
    stub.faults.add(408);
    send("a").commits();
  }

  @Test
  void aKeyOfEightBytesCostsAFewRequests() {
    IntStream.range(0, 300).forEach(i -> stub.add(topic + "-key", "'string'", Map.of()));
    KAFKA.writeHex(topic, "000000002a046162", "76");
    assertThat(consume().exits(0).lines()).containsExactly("ab\tv");
    assertThat(stub.requests).hasSizeLessThan(5);
  }

  @Test
  void aReformattedCopyIsFoundAndOneWithOtherFieldOrderIsNot() throws IOException {
    String record =
        "{'type':'record','name':'O','fields':[{'name':'%s','type':'int'},{'name':'%s','type':'int'}]}";
    REGISTRY.register(subject, "AVRO", record.formatted("a", "b").replace('\'', '"'));
    List<Object> run =
        List.of(KAFKA.flags(topic), REGISTRY.flags(), "--order", "k={\"a\":1,\"b\":2}", "--schema");
    Invoked.run(
            run,
            new SchemaFiles(folder)
                .file("o.avsc", record.formatted("a", "b").replace(",", ",\n  ")))
        .commits();
    Invoked.run(run, new SchemaFiles(folder).file("o.avsc", record.formatted("b", "a")))
        .exits(2)
        .says("no version");
  }

  @Test
  void aPlanHeedsATransitiveLevel() throws IOException {
    REGISTRY.register(subject, "AVRO", "\"string\"");
    REGISTRY.register(subject, "AVRO", "\"int\"");
    REGISTRY.call("PUT", "/config/" + subject, Map.of("compatibility", "BACKWARD_TRANSITIVE"));
    Invoked.run(
            KAFKA.flags(topic),
            REGISTRY.flags(),
            "--order",
            "k=1",
            "--schema",
            new SchemaFiles(folder).file("o.avsc", "'long'"),
            "--register-schema",
            "--plan")
        .exits(2)
        .says("incompatible");
  }

  @Test
  void aLoadIsNotResumedWhereItsIdIsAnotherSchema() throws IOException {
    String record =
        "{'type':'record','name':'O','fields':[{'name':'%s','type':'int'},{'name':'%s','type':'int'}]}";
    String order = "{\"qty\":2,\"cents\":1990}\n";
    stub.add(subject, record.formatted("qty", "cents"), Map.of());
    send(order.strip(), "--load-id", topic).commits();
    try (StubRegistry other = new StubRegistry()) {
      other.add(subject, record.formatted("cents", "qty"), Map.of());
      for (List<String> flags : List.of(List.<String>of(), List.of("--schema", subject))) {
        Invoked.pipe(
                order + order, KAFKA.flags(topic), other.flags(), "-", "--load-id", topic, flags)
            .exits(2)
            .says("that id is another schema");
      }
    }
    assertThat(KAFKA.records(topic)).hasSize(1);
  }

  @Test
  void aLoadAndItsKeysStayInTheirContext() {
    stub.add(":.eu:" + subject, "'string'", Map.of());
    stub.add(":.eu:" + topic + "-key", "'string'", Map.of());
    stub.add(subject, "'int'", Map.of());
    stub.add(topic + "-key", "'int'", Map.of());
    List<String> load = List.of("--key-separator", "=", "--load-id", topic, "--schema");
    send("1=1", load, ":.eu:" + subject).commits();
    send("1=1\n2=2", load, subject).exits(2).says("another context");
    assertThat(KAFKA.records(topic))
        .map(record -> HexFormat.of().formatHex(record.key()))
        .containsExactly("00000000020231");
  }
}
