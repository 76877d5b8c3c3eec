package dev.orderproducer.upgrade;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Earlier releases committed orders that today's rules refuse or read otherwise. None is sent
 * twice.
 */
class CommittedByOlderRulesIT {
  private static final String GROUPED = "id,city,item\n7,Rome,\n7,,apple\n8,Oslo,mango\n";
  private static final List<String> GROUPING =
      List.of("--key-field", "id", "--group-into", "lines=item");

  @TempDir Path folder;
  private String topic = KAFKA.topic();

  private Ended load(String name, String text, Object... flags) throws IOException {
    return Invoked.run(KAFKA.flags(topic), Files.writeString(folder.resolve(name), text), flags);
  }

  /**
   * A checkpoint knows only the orders, so envelopes can stand in for an earlier release's reading.
   */
  private void commitAsBefore(String... keysAndValues) throws IOException {
    String envelopes =
        IntStream.range(0, keysAndValues.length / 2)
            .mapToObj(
                i ->
                    new ObjectMapper()
                            .createObjectNode()
                            .put("key", keysAndValues[2 * i])
                            .put("value", keysAndValues[2 * i + 1].replace('\'', '"'))
                        + "\n")
            .collect(joining());
    load("old", envelopes, "--format", "envelope", "--load-id", topic).commits();
  }

  private List<String> keys() {
    return KAFKA.records(topic).stream().map(record -> Kafka.text(record.key())).toList();
  }

  @Test
  void aCommittedTotalIsNotJudgedAgain() throws IOException {
    commitAsBefore(
        "1",
        "{'id':'1','n':'1'}",
        "2",
        "{'id':'2','n':'1'}",
        "3",
        "{'id':'3','n':'1'}",
        "Summe",
        "{'id':'Summe','n':'3'}");
    String rows = "id,n\n1,1\n2,1\n3,1\nSumme,3\n";

    assertThat(
            load("a.csv", rows, "--key-field", "id", "--load-id", topic, "-o", "json")
                .exits(0)
                .outcome())
        .isEqualTo("already-loaded");
    load("a.csv", rows + "4,1\nSumme,4\n", "--key-field", "id", "--load-id", topic)
        .exits(2)
        .says("totals");
    assertThat(keys()).hasSize(4);
  }

  @Test
  void committedNulBytesAreNotJudgedAgain() throws IOException {
    commitAsBefore("a", "1", "b", "\0\0\0\0\0two");
    List<String> flags = List.of("--key-separator", ":", "--load-id", topic);

    load("log.txt", "a:1\nb:\0\0\0\0\0two\nc:3\n", flags).commits();
    load("log.txt", "a:1\nb:\0\0\0\0\0two\nc:3\nd:" + "\0".repeat(2_000_000) + "\n", flags)
        .exits(2)
        .says("log.txt:4", "NUL bytes");
    assertThat(keys()).containsExactly("a", "b", "c");
  }

  @Test
  void aLoadOfRelease030WithAnEmptyItemGoesOn() throws IOException {
    commitAsBefore(
        "7",
        "{'id':'7','city':'Rome','lines':[{'item':''},{'item':'apple'}]}",
        "8",
        "{'id':'8','city':'Oslo','lines':[{'item':'mango'}]}");

    String loads = KAFKA.topic(1, Map.of("cleanup.policy", "compact"));
    JsonNode checkpoint =
        Ended.parse(
            Kafka.text(
                KAFKA.records(Load.DEFAULT_TOPIC).stream()
                    .filter(record -> topic.equals(Kafka.text(record.key())))
                    .findFirst()
                    .orElseThrow()
                    .value()));
    KAFKA.write(
        List.of(
            new ProducerRecord<>(
                loads,
                topic.getBytes(UTF_8),
                ((ObjectNode) checkpoint)
                    .put("version", 3)
                    .without("rules")
                    .toString()
                    .getBytes(UTF_8))));
    List<Object> load = List.of(GROUPING, "--load-id", topic, "--load-topic", loads);

    assertThat(load("day.csv", GROUPED, load, "-o", "json").exits(0).outcome())
        .isEqualTo("already-loaded");
    load("day.csv", GROUPED + "9,Bern,\n", load).commits();
    assertThat(load("day.csv", GROUPED + "9,Bern,\n", load, "-o", "json").exits(0).outcome())
        .isEqualTo("already-loaded");
    assertThat(KAFKA.committed(topic)).last().asString().endsWith("\"lines\":[]}");
    assertThat(keys()).containsExactly("7", "8", "9");
  }

  @Test
  void aFeedOfRelease030NeverTakesSuchAFileForNew() throws IOException {
    topic = "stored-grouped";
    KAFKA.create(topic, 1, Map.of());
    load("sent", "7:old\n8:old\n", "--key-separator", ":").commits();

    String loads = KAFKA.topic(1, Map.of("cleanup.policy", "compact"));
    StoredCheckpoints.restore(
        Path.of("src/test/resources/stored-0.3.0/grouped-checkpoints.jsonl"),
        loads,
        topic,
        UnaryOperator.identity());
    List<Object> feed = List.of(GROUPING, "--load-id", topic, "--load-topic", loads, "--per-file");
    String longer = GROUPED + "9,Bern,pear\n";

    for (String oncePer : List.of("file", "order", "key")) {
      assertThat(load("renamed.csv", longer, feed, "--once-per", oncePer, "--plan").exits(0).out())
          .contains("skip 2 and send 1");
    }
    load("renamed.csv", longer, feed).commits();
    load("renamed.csv", longer + "10,Graz,\n", feed).commits();
    assertThat(keys()).containsExactly("7", "8", "9", "10");
  }
}
