package dev.orderproducer.input;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** --timestamp-field gives each record the time that its row names. */
class TimestampFieldIT {
  @TempDir Path folder;
  private String topic = KAFKA.topic(1, Map.of("retention.ms", "-1"));

  private Ended run(String name, String text, Object... flags) throws IOException {
    return Invoked.run(
        KAFKA.flags(topic),
        Files.writeString(folder.resolve(name), text.replace("\\n", "\n").replace('`', '"')),
        "--key-field",
        "id",
        flags);
  }

  private List<String> instants() {
    return KAFKA.records(topic).stream()
        .map(record -> Instant.ofEpochMilli(record.timestamp()).toString())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.csv | id,At\\n1,2026-03-04T08:05:00+01:00\\n | at | 2026-03-04T07:05:00Z",
        "a.csv | id,at\\n1,2026-03-04 08:05:00.123456+00\\n | at | 2026-03-04T08:05:00.123Z",
        "a.csv | id;at\\n1;31.12.2025\\n | at --time-zone Europe/Berlin | 2025-12-30T23:00:00Z",
        "a.csv | id,at\\n1,2018-11-04\\n | at --time-zone America/Sao_Paulo | 2018-11-04T03:00:00Z",
        "a.csv | id,on\\n"
            + "1,3/4/2026\\n"
            + " | at --rename on=at --date-format M/d/yyyy --time-zone UTC | 2026-03-04T00:00:00Z",
        "a.csv | id,at,item\\n"
            + "1,1700000000,x\\n"
            + "1,,y\\n"
            + " | at --group-into items=item --date-format epoch-seconds | 2023-11-14T22:13:20Z",
        "a.jsonl | {`id`:1,`at`:1700000000123} | at --date-format epoch-millis |"
            + " 2023-11-14T22:13:20.123Z",
        "a.json | [{`id`:1,`meta`:{`at`:`2026-03-04T08:05:00Z`}}] | /meta/at | 2026-03-04T08:05:00Z"
      })
  void theRecordHasTheRowsTimeWithAndWithoutASchema(
      String name, String text, String flags, String instant) throws IOException {
    Path anything = Files.writeString(folder.resolve("any.json"), "{\"type\":\"object\"}");
    run(name, text, "--timestamp-field", flags.split(" ")).commits();
    run(name, text, "--timestamp-field", flags.split(" "), "--schema", anything).commits();
    assertThat(instants()).containsExactly(instant, instant);
    assertThat(KAFKA.committed(topic))
        .allMatch(order -> order.toLowerCase(Locale.ROOT).contains("\"at\":"));
  }

  @Test
  void anAvroFieldAndTheRecordGetTheSameInstant() throws IOException {
    REGISTRY.register(
        topic + "-value",
        "AVRO",
        "{\"type\":\"record\",\"name\":\"T\",\"fields\":[{\"name\":\"at\",\"type\":{\"type\":\"long\",\"logicalType\":\"timestamp-millis\"}},{\"name\":\"id\",\"type\":\"int\"}]}");
    run(
            "a.csv",
            "id,at\\n1,2026-07-01 12:00\\n",
            "--timestamp-field",
            "at",
            "--time-zone",
            "Europe/Berlin",
            REGISTRY.flags())
        .commits();
    ConsumerRecord<byte[], byte[]> record = KAFKA.records(topic).get(0);
    assertThat(instants()).containsExactly("2026-07-01T10:00:00Z");
    assertThat(
            org.apache.avro.io.DecoderFactory.get()
                .binaryDecoder(record.value(), 5, record.value().length - 5, null)
                .readLong())
        .isEqualTo(record.timestamp());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.csv | id,at\\n1,\\n | it is empty",
        "a.csv | id,at\\n1,1969-12-31T23:59:59Z\\n | before 1970",
        "a.csv | id,at\\n1,2026-03-04 08:05\\n | has no time zone",
        "a.csv | id,at\\n1,soon\\n | --date-format",
        "a.csv | id,on\\n1,2026-03-04\\n | no column 'at'",
        "a.jsonl | {`id`:1,`at`:1700000000} | epoch-seconds",
        "a.jsonl | {`id`:1,`at`:null} | is empty",
        "a.jsonl | {`id`:1} | is missing"
      })
  void aTimeThatCannotBeReadIsNamedAndNothingIsSent(String name, String text, String says)
      throws IOException {
    run(name, text, "--timestamp-field", "at").exits(2).says(name + ":", says);
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void aColumnOfTheItemsIsRefused() throws IOException {
    run(
            "a.csv",
            "id,at\\n1,2026-03-04T08:05:00Z\\n",
            "--timestamp-field",
            "at",
            "--group-into",
            "items=at")
        .exits(2)
        .says("only one timestamp");
  }

  @Test
  void retentionIsRaisedFirstAndJudgesOnlyTheRowsThatAreSent() throws IOException {
    String old = "id,at\\n1,2020-01-01T00:00:00Z\\n";
    String keeping = topic;
    topic = KAFKA.topic();
    assertThat(run("a.csv", old, "--timestamp-field", "at").exits(2).err())
        .containsSubsequence("raise the topic's retention.ms", "leave out --timestamp-field");

    List<String> feed = List.of("--load-id", topic, "--per-file", "--once-per", "key");
    run("a.csv", old, feed).commits();
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    run(
            "b.csv",
            "id,at\\n2," + now + "\\n1,2020-01-01T00:00:00Z\\n",
            feed,
            "--timestamp-field",
            "at")
        .commits();
    assertThat(instants()).hasSize(2).endsWith(now.toString());

    topic = keeping;
    run("a.csv", old, "--timestamp-field", "at").commits();
    assertThat(instants()).containsExactly("2020-01-01T00:00:00Z");
  }
}
