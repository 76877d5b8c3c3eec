package dev.orderproducer.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.ledger.LoadDigest;
import dev.orderproducer.ledger.LoadedOffsets;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.Matcher;
import dev.orderproducer.ledger.NextCheckpoint;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.Tally;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Place;
import dev.orderproducer.upgrade.EarlierVersions;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checkpoints are stored in users' clusters, so these bytes are pinned. */
class CheckpointTest {
  private static final Load LOAD = new Load("december", "loads");

  /** Worked out apart from this code, from the layout in docs/stored-data.md. */
  private static final String SHA256 =
      "8d3d7eb130b1fd1b93c8b93dc09d683dacba9c258b1b525bbd9763a2e02ac072";

  private static final String VERSION_1 =
      "{\"version\":1,\"orders\":2,\"sha256\":\""
          + SHA256
          + "\",\"topics\":{\"carts\":\"id-2\",\"orders\":\"id-1\"}}";

  private static final String VERSION_2 =
      VERSION_1
          .replace("\"version\":1", "\"version\":2")
          .replace(
              "}}",
              "},\"schemas\":[],\"flags\":{},\"time\":\"1970-01-01T00:00:00Z\",\"rejected\":0,\"partitions\":[{\"topic\":\"orders\",\"partition\":0,\"firstOffset\":4,\"lastOffset\":9}]}");

  private static final String VERSION_5 =
"""
{"version":5,"topics":{"carts":"id-2","orders":"id-1"},"schemas":[],"rules":3,\
"time":"1970-01-01T00:00:00Z","file":"a.jsonl","orders":2,"sha256":"%s","rejected":0,\
"partitioner":"fnv1a_random","flags":{"--preserve":["timestamp"],"--key-schema":["none"]},\
"partitions":[{"topic":"orders","partition":0,"firstOffset":4,"lastOffset":9}]}\
"""
          .formatted(SHA256);

  private static final List<Order> ORDERS =
      List.of(
          new Order("orders", bytes("order1"), bytes("äpple")),
          new Order(
              "carts",
              null,
              bytes(""),
              List.of(new Header("h", null), new Header("h", bytes("1"))),
              3,
              1234L));

  private static final Map<String, Topic> TOPICS =
      Map.of(
          "orders",
          new Topic("orders", "id-1", 1, Map.of()),
          "carts",
          new Topic("carts", "id-2", 4, Map.of()));

  private static Order checkpointAfter(Ledger earlier, List<Order> covered, List<Order> sent) {
    Terms terms =
        new Terms(
            Terms.Kind.ONE_INPUT,
            OncePer.FILE,
            false,
            true,
            Flags.of(Map.of("--preserve", List.of("timestamp"), "--key-schema", List.of("none"))));
    Ledger ledger = earlier.under(terms);
    Tally tally = new Tally(false);
    covered.forEach(tally::addCovered);
    CheckpointWriter writer =
        new LedgerWriter(
                LOAD,
                ledger.with(ledger.settings().withPartitioner("fnv1a_random")),
                Optional.empty())
            .sending(
                new NextCheckpoint(
                    Entry.ofOneInput("a.jsonl", covered.size()),
                    SchemaHistory.PLAIN,
                    tally,
                    List.of()),
                SchemaHistory.PLAIN,
                TOPICS);
    sent.forEach(writer::addSent);
    return writer
        .records(List.of(new LoadedOffsets("orders", 0, 4L, 9)), Instant.EPOCH, true)
        .get(0);
  }

  private static Ledger parse(byte[] stored) {
    return ((StoredRecord.OfLoad)
            new RecordReader(LOAD.topic(), new EarlierVersions(Flags.NONE))
                .read(LOAD.id(), stored, true))
        .ledger();
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  @Test
  void version5IsWrittenByteForByte() {
    assertThat(checkpointAfter(Ledger.empty(LOAD.id()), List.of(), ORDERS))
        .usingRecursiveComparison()
        .isEqualTo(new Order("loads", bytes("december"), bytes(VERSION_5), List.of(), 0, null));
  }

  @Test
  void version1IsResumed() {
    Ledger stored = parse(bytes(VERSION_1));
    OrderSource input =
        sink -> ORDERS.forEach(order -> sink.order(order, new Row.Plain(new Place("a", 1), "")));
    assertThat(
            Matcher.match(
                input,
                new Checkpoints(stored, List.of()),
                (checkpoint, before) -> OrderEncoder.NONE,
                new StopSignal()))
        .isInstanceOf(Match.Loaded.class);

    Order next = checkpointAfter(stored, ORDERS, List.of(ORDERS.get(0)));
    assertThat(parse(next.value()).ordersSent()).isEqualTo(3);
    assertThat(parse(next.value()).offsets())
        .containsExactly(new LoadedOffsets("orders", 0, null, 9));
  }

  @Test
  void theOffsetsOfThousandsOfPartitionsAreLeftOut() {
    assertThat(
            LoadedOffsets.merge(
                List.of(),
                IntStream.range(0, 2000)
                    .mapToObj(p -> new LoadedOffsets("orders", p, 0L, 0))
                    .toList()))
        .isNull();
  }

  @Test
  void theDigestDoesNotDependOnItsBuffer() throws Exception {
    LoadDigest digest = new LoadDigest();
    MessageDigest plain = MessageDigest.getInstance("SHA-256");
    Random random = new Random(5);
    for (int i = 0; i < 3000; i++) {
      byte[] value = new byte[random.nextInt(i % 100 == 0 ? 40_000 : 50)];
      random.nextBytes(value);
      digest.add(new Order("t", null, value));
      plain.update(
          ByteBuffer.allocate(17 + value.length)
              .putInt(1)
              .put((byte) 't')
              .putInt(-1)
              .putInt(value.length)
              .put(value)
              .putInt(0)
              .flip());
    }
    assertThat(digest.hex()).isEqualTo(HexFormat.of().formatHex(plain.digest()));
  }

  static Stream<String> damaged() {
    return Stream.of(
        "",
        "null",
        "[]",
        "{}",
        "text",
        VERSION_1.substring(0, 100),
        VERSION_1 + "{}",
        VERSION_2.replace("\"schemas\":[],", ""),
        VERSION_1.replace("\"orders\":2", "\"orders\":\"2\""),
        VERSION_1.replace("\"orders\":2", "\"orders\":-2"),
        VERSION_1.replace("\"version\":1,", ""),
        VERSION_1.replace("\"id-1\"", "1"),
        VERSION_1.replace(SHA256, "abc"),
        VERSION_5.replace("--preserve", "--unknown"),
        VERSION_5.replace("\"rules\":3", "\"rules\":99"),
        VERSION_5.replace("\"partitioner\"", "\"other\""));
  }

  @ParameterizedTest
  @MethodSource("damaged")
  void aDamagedCheckpointIsNeverTakenForNone(String stored) {
    assertThatThrownBy(() -> parse(bytes(stored))).hasMessageContaining("cannot be read");
  }

  @Test
  void aLaterVersionIsNamedWhateverItsShape() {
    assertThatThrownBy(() -> parse(bytes("{\"orders\":{\"a\":[1]},\"topics\":[2],\"version\":99}")))
        .hasMessageContaining("version 99");
  }
}
