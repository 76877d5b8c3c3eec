package dev.orderproducer.plan;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.Objects.requireNonNullElse;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A table changes day after day, and cron loads its export. The judge is the table, and knows none
 * of the product's rules: a reader must end with exactly its rows, and no record may repeat its
 * key's last one. {@code -Dfeed.days} and {@code -Dfeed.seed} play more days.
 */
class TableModelIT {
  private static final int DAYS = Integer.getInteger("feed.days", 24);
  private static final long SEED = Long.getLong("feed.seed", 1);
  private static final List<String> STATES = List.of("open", "held", "paid");
  private static final String VALUE =
      """
      {"type":"record","name":"Row","fields":[{"name":"id","type":"int"},{"name":"status","type":"string"},
       {"name":"note","type":["null","string"],"default":null},
       {"name":"items","type":{"type":"array","items":{"type":"record","name":"Item","fields":[{"name":"item","type":"string"}]}},"default":[]}]}
      """;
  private static final String KEY =
      "{\"type\":\"record\",\"name\":\"Id\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"}]}";

  private enum Event {
    ADD,
    CHANGE,
    CHANGE_BACK,
    DELETE,
    BRING_BACK,
    BREAK_ROW,
    RENAME_COLUMN,
    ADD_COLUMN
  }

  private static final List<Event> DAILY = List.copyOf(EnumSet.range(Event.ADD, Event.BRING_BACK));

  private enum Night {
    USUAL,
    MISSED,
    KILLED,
    TWO_RUNS,
    /** The pattern also matches an older export. */
    STALE_COPY
  }

  private record Line(String status, int items) {}

  @TempDir Path folder;
  private final Random random = new Random(SEED);
  private final Map<Integer, Line> table = new TreeMap<>();
  private final Map<Integer, Line> former = new HashMap<>();
  private final Set<Integer> deleted = new TreeSet<>();
  private final Set<Integer> broken = new HashSet<>();
  private String topic;
  private boolean avro;
  private boolean grouped;
  private String statusColumn = "status";
  private boolean hasNote;
  private int nextId;

  @ParameterizedTest
  @CsvSource({
    "false, compact, false",
    "true, compact, true",
    "false, delete, true",
    "true, delete, false"
  })
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void aReaderEndsWithTheTableAndGetsOneRecordForEachChange(
      boolean avro, String policy, boolean grouped) throws IOException {
    this.avro = avro;
    this.grouped = grouped;
    topic = KAFKA.topic(3, Map.of("cleanup.policy", policy));
    if (avro) {
      REGISTRY.register(topic + "-value", "AVRO", VALUE);
      REGISTRY.register(topic + "-key", "AVRO", KEY);
    }
    Stream.generate(() -> Event.ADD).limit(6).forEach(this::play);
    for (int day = 1; day <= DAYS; day++) {
      broken.clear();
      // Every event comes round in turn, so that a short test plays them all.
      play(Event.values()[day % Event.values().length]);
      random.ints(3, 0, DAILY.size()).forEach(event -> play(DAILY.get(event)));
      Night night =
          day % 12 == 7
              ? Night.KILLED
              : day % 12 == 2
                  ? Night.TWO_RUNS
                  : day % 5 == 3 ? Night.MISSED : day % 12 == 4 ? Night.STALE_COPY : Night.USUAL;
      if (night != Night.MISSED) {
        load(night);
        judge();
      }
    }
  }

  private void play(Event event) {
    int id = table.isEmpty() ? 0 : List.copyOf(table.keySet()).get(random.nextInt(table.size()));
    Line another =
        new Line(STATES.get(random.nextInt(STATES.size())), grouped ? random.nextInt(3) : 0);
    switch (event) {
      case ADD -> table.put(nextId++, another);
      case CHANGE -> former.put(id, table.put(id, another));
      case CHANGE_BACK ->
          table.replaceAll((key, line) -> requireNonNullElse(former.put(key, line), line));
      case DELETE -> {
        if (table.size() > 3) {
          former.put(id, table.remove(id));
          deleted.add(id);
        }
      }
      case BRING_BACK -> former.forEach(table::putIfAbsent);
      case BREAK_ROW -> broken.add(id);
      case RENAME_COLUMN -> statusColumn = "state" + random.nextInt(9);
      case ADD_COLUMN -> hasNote = true;
    }
  }

  private void load(Night night) throws IOException {
    List<Object> feed =
        List.of(
            KAFKA.flags(topic),
            avro ? REGISTRY.flags() : List.of(),
            "--load-id",
            topic,
            "--per-file",
            "--once-per",
            "change");
    Path gone =
        Files.write(folder.resolve("gone.txt"), deleted.stream().map(this::spelled).toList());
    Invoked.run(feed, gone, "--tombstones").exits(0);
    deleted.clear();

    List<Object> run =
        List.of(
            feed,
            export(),
            "--key-field",
            "id",
            "--rename",
            statusColumn + "=status",
            grouped ? List.of("--group-into", "items=item") : List.of(),
            "--rejects",
            folder.resolve("rejects"),
            "--commit-every",
            1 + random.nextInt(3));
    if (night == Night.KILLED) {
      int before = KAFKA.uncommitted(topic).size();
      Launched killed = Launched.jar(run, "--hold", "300ms");
      Await.until(
          "some orders", () -> !killed.isAlive() || KAFKA.uncommitted(topic).size() > before + 1);
      killed.kill();
    } else if (night == Night.TWO_RUNS) {
      Stream.of(Invoked.start(run), Invoked.start(run)).toList().forEach(Invoked::end);
    } else if (night == Night.STALE_COPY) {
      String older =
          Files.readString(folder.resolve("table.csv")).replaceAll(String.join("|", STATES), "new");
      if (Invoked.run(Files.writeString(folder.resolve("older.csv"), older), run).exit() == 0) {
        judge();
      }
    }
    Invoked.run(run).exits(0);
  }

  /** A typed key may come with zeros in front. */
  private String spelled(int id) {
    return (avro && random.nextBoolean() ? "00" : "") + id;
  }

  private Path export() throws IOException {
    List<Integer> ids = new ArrayList<>(table.keySet());
    Collections.shuffle(ids, random);
    List<String> rows =
        new ArrayList<>(
            List.of("id," + statusColumn + (grouped ? ",item" : "") + (hasNote ? ",note" : "")));
    for (int id : ids) {
      Line line = table.get(id);
      for (int item = Math.min(1, line.items()); item <= line.items(); item++) {
        rows.add(
            id
                + ","
                + line.status()
                + (grouped ? "," + (item == 0 ? "" : "i" + item) : "")
                + (hasNote ? ",n" : ""));
      }
      if (broken.contains(id) && grouped) {
        rows.add(rows.get(rows.size() - 1) + ",stray");
      } else if (broken.contains(id)) {
        rows.set(rows.size() - 1, rows.get(rows.size() - 1) + ",stray");
      }
    }
    return Files.write(folder.resolve("table.csv"), rows);
  }

  private void judge() throws IOException {
    Map<Integer, String> read = new TreeMap<>();
    for (ConsumerRecord<byte[], byte[]> record : KAFKA.records(topic)) {
      int id =
          avro
              ? decoded(KEY, record.key()).get("id").asInt()
              : Integer.parseInt(Kafka.text(record.key()));
      String row =
          record.value() == null
              ? null
              : row(
                  avro ? decoded(VALUE, record.value()) : Ended.parse(Kafka.text(record.value())));
      assertThat(read.containsKey(id) && Objects.equals(read.get(id), row))
          .as("a second record of %s: %s", id, row)
          .isFalse();
      read.put(id, row);
    }
    read.values().removeIf(Objects::isNull);
    Map<Integer, String> expected = new TreeMap<>();
    table.forEach(
        (id, line) -> expected.put(id, line.status() + "/" + line.items() + "/" + hasNote));
    Stream.of(read, expected).forEach(rows -> rows.keySet().removeAll(broken));
    assertThat(read).isEqualTo(expected);
    assertThat(Files.readAllLines(folder.resolve("rejects")))
        .hasSize((int) broken.stream().filter(table::containsKey).count());
  }

  private static String row(JsonNode value) {
    assertThat(value.get("status").asText()).as("a status that the table has had").isIn(STATES);
    return value.get("status").asText()
        + "/"
        + value.path("items").size()
        + "/"
        + value.hasNonNull("note");
  }

  private static JsonNode decoded(String schema, byte[] framed) throws IOException {
    return Ended.parse(
        new GenericDatumReader<>(new Schema.Parser().parse(schema))
            .read(null, DecoderFactory.get().binaryDecoder(framed, 5, framed.length - 5, null))
            .toString());
  }
}
