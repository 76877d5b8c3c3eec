package dev.orderproducer.plan.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.FeedEntry;
import dev.orderproducer.load.GapFinder;
import dev.orderproducer.load.LoadDigest;
import dev.orderproducer.load.Resumption;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which checkpoint a file goes on from. Letters stand for orders, and no broker is needed. */
class MatchingTest {
  private final KnownFiles known = KnownFiles.of(List.of(), true);

  private static Order order(String name) {
    return new Order("orders", name.getBytes(UTF_8), null);
  }

  /** A row that ends in ! was set aside. */
  private void loaded(String path, String rows, boolean withKeys) {
    Resumption read = Resumption.digestingWholeInput(Coverage.NONE);
    List<Order> good = new ArrayList<>();
    for (String row : rows.split(" ", -1)) {
      if (row.endsWith("!")) {
        read.addReject();
      } else {
        read.addNew(order(row));
        good.add(order(row));
      }
    }
    FeedEntry entry =
        new FeedEntry(
            known.nextNumber(), path, List.of(LoadDigest.shortDigestOf(good.get(0))), 0, 0, null);
    known.add(
        new KnownFile(
            read.foreseenCoverage(),
            entry.afterSending(good.size(), withKeys),
            path,
            Checkpoint.NONE));
  }

  private String match(String path, String rows, boolean growing) {
    OrderSource file =
        new OrderSource() {
          @Override
          public void read(OrderSink sink) {
            Stream.of(rows.split(" "))
                .forEach(row -> sink.order(order(row), new Row.Plain(new Place(path, 1), row)));
          }

          @Override
          public Optional<Path> path() {
            return Optional.of(Path.of(path));
          }

          @Override
          public String fileName() {
            return path;
          }
        };
    FileFacts facts =
        new Survey(known, stored -> GapFinder.Judge.REFUSES_NONE, order -> {}, new StopSignal())
            .read(file);
    boolean anyIsNew = facts.orders() > facts.ordersInLongestPrefix();
    return Matching.conflict(
            facts, new GoodOrders(facts.firstOrder(), Set.of(), anyIsNew), known, growing)
        .map(conflict -> conflict.reason() + " " + conflict.with().name())
        .or(
            () ->
                Matching.longestPrefix(facts, known)
                    .map(
                        prefix ->
                            (facts.isExactly(prefix) ? "loaded " : "continues ")
                                + known.get(prefix.id()).name()))
        .orElse("new");
  }

  @ParameterizedTest
  @CsvSource({
    "other, a b, loaded short, loaded short",
    "other, a b c d, continues long, continues long",
    "other, a b x, SAME_FIRST_ORDER long, continues short",
    "other, a x, SAME_FIRST_ORDER long, new",
    "other, b a, new, new",
    "short, x y, SAME_PATH short, new",
    "other, p q, loaded gaps, loaded gaps",
    "other, m1 m2 p m3 q r, continues gaps, continues gaps",
    "other, p m3 r, SAME_FIRST_ORDER gaps, new"
  })
  void onlyCheckpointsWithoutKeysGuardTheirFirstOrderAndPath(
      String path, String rows, String withoutKeys, String withKeys) {
    loaded("short", "a b", false);
    loaded("long", "a b c", false);
    loaded("gaps", "x! p y! q", false);
    assertThat(match(path, rows, false)).isEqualTo(withoutKeys);

    IntStream.range(0, 3)
        .forEach(id -> known.replaceEntry(id, known.get(id).entry().withKeysStored()));
    assertThat(match(path, rows, false)).isEqualTo(withKeys);
  }

  @Test
  void aGrowingFilesPathMayPassToANewFile() {
    loaded("log", "a b", false);

    assertThat(match("log", "c", true)).isEqualTo("new");
  }

  @Test
  void copiesThatWereMendedInOtherPlacesAreFollowedApart() {
    loaded("first", "a x! b y! c", true);
    loaded("second", "a x b y! c d", true);

    assertThat(match("other", "a x b y c d e", false)).isEqualTo("continues second");
    assertThat(match("other", "a z b y c d e", false)).isEqualTo("continues first");
  }

  @Test
  void aFileThatHoldsTwoLoadedFilesIsRefusedWithoutKeys() {
    loaded("fix", "a", false);
    loaded("day", "a! b", false);

    assertThat(match("other", "a b", true)).startsWith("HOLDS_ANOTHER_FILE");
  }
}
