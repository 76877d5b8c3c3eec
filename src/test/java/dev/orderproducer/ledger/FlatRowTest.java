package dev.orderproducer.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.order.Order;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The hashes are stored, so the quick way must give the very bytes that parsing gives. */
class FlatRowTest {
  private static final List<String> NAMES =
      List.of("id", "ID", "Item", "b", "É", "İ", "a\\\"b", "😀", "");
  private static final List<String> PIECES =
      List.of(
          "a", " ", "é", "€", "\u0800", "\uD7FF", "\uFFFF", "😀", "\u007F", "/", "\\/", "\\\"",
          "\\\\", "\\n", "\\b", "\\f", "\\u00e9", "\\u001f", "}", ",");
  private static final List<String> BARE =
      List.of(
          "null",
          "true",
          "false",
          "0",
          "-0",
          "19.90",
          "-7",
          "1e3",
          "007",
          "1.",
          "-",
          "[1]",
          "9".repeat(1001));

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static byte[] row(List<String> names, Random random) {
    String space = pick(List.of("", " "), random);
    return names.stream()
        .map(
            name ->
                "\""
                    + name
                    + "\":"
                    + space
                    + (random.nextInt(4) == 0
                        ? pick(BARE, random)
                        : Stream.generate(() -> pick(PIECES, random))
                            .limit(random.nextInt(4))
                            .collect(joining("", "\"", "\""))))
        .collect(joining("," + space, "{", "}"))
        .getBytes(UTF_8);
  }

  private static byte[] damaged(byte[] row, Random random) {
    byte[] copy =
        Arrays.copyOf(
            row, random.nextInt(8) == 0 ? 1 + random.nextInt(row.length + 1) : row.length);
    copy[random.nextInt(copy.length)] = (byte) random.nextInt(256);
    return copy;
  }

  @Test
  void aRowIsSpelledAsIfItWereParsed() {
    Random random = new Random(38);
    int taken = 0;
    for (int table = 0; table < 300; table++) {
      List<String> names =
          Stream.generate(() -> pick(NAMES, random)).limit(1 + random.nextInt(4)).toList();
      List<String> plain = names.stream().map(name -> name.replace("\\", "")).toList();
      FlatRow flat =
          new FlatRow(plain, plain.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList());
      Set<StoredKeys.Spelling> spellings = table % 2 == 0 ? Set.of() : StoredKeys.NONE.spellings();
      ComparedOrder inTurn = new ComparedOrder(spellings);
      for (int i = 0; i < 300; i++) {
        byte[] row =
            random.nextBoolean() ? row(names, random) : damaged(row(names, random), random);
        Order order = new Order("t", null, row);

        assertThat(inTurn.of(order, KeySpelling.AS_IT_IS).value())
            .isEqualTo(new ComparedOrder(spellings).of(order, KeySpelling.AS_IT_IS).value());
        taken += flat.respelled(row) == null ? 0 : 1;
      }
    }
    assertThat(taken).isGreaterThan(15_000);
  }
}
