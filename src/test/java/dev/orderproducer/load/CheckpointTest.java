package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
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

  private static Order checkpointAfter(
      Checkpoint earlier, Resumption resumption, List<Order> sent) {
    CheckpointWriter writer =
        new LoadProgress(
            new ExpectedCheckpoint(
                LOAD, null, earlier, resumption, 0, "fnv1a_random", Optional.empty()),
            SchemaHistory.PLAIN,
            TOPICS);
    sent.forEach(writer::addSent);
    return writer
        .records(List.of(new LoadedOffsets("orders", 0, 4L, 9)), Instant.EPOCH, true)
        .get(0);
  }

  private static Checkpoint parse(byte[] stored) {
    return (Checkpoint) new RecordFormat(LOAD.topic()).read(LOAD.id(), stored, true);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  @Test
  void version4IsWrittenByteForByte() {
    String version4 =
        VERSION_2
            .replace("\"version\":2", "\"version\":4")
            .replace("\"schemas\"", "\"partitioner\":\"fnv1a_random\",\"schemas\"");
    Resumption first = Resumption.from(Coverage.NONE);
    assertThat(first.hasMatchedAllCommitted()).isTrue();
    assertThat(checkpointAfter(Checkpoint.NONE, first, ORDERS))
        .usingRecursiveComparison()
        .isEqualTo(new Order("loads", bytes("december"), bytes(version4), List.of(), 0, null));
  }

  @Test
  void version1IsResumed() {
    Checkpoint stored = parse(bytes(VERSION_1));
    Resumption rerun = Resumption.from(stored.coverage());
    for (Order order : ORDERS) {
      assertThat(rerun.hasMatchedAllCommitted()).isFalse();
      rerun.addCovered(order);
    }
    assertThat(rerun.hasMatchedAllCommitted()).isTrue();
    assertThat(rerun.digestUpToLastCovered().orders()).isEqualTo(2);
    Order next = checkpointAfter(stored, rerun, List.of(ORDERS.get(0)));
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
        VERSION_1.replace(SHA256, "abc"));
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
