package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.orderproducer.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Checkpoints hold digests of rows that Jackson's generator has spelled, so no byte may differ. */
class RowAsJsonTest {
  private static final List<String> PIECES =
      List.of(
          "a", "\"", "\\", "/", "\0", "\b", "\n", "\u001F", "\u007F", "\u0085", "é", "€", "\u2028",
          "\uFFFF", "😀");

  private final Random random = new Random(1);

  private String text(int mostPieces) {
    return Stream.generate(() -> PIECES.get(random.nextInt(PIECES.size())))
        .limit(random.nextInt(mostPieces))
        .collect(joining());
  }

  @Test
  void aRowWithNullsAndItemsIsSpelledAsTheGeneratorSpellsIt() throws IOException {
    for (int round = 0; round < 3000; round++) {
      int width = random.nextInt(4);
      int longest = round % 100 == 0 ? 100_000 : 6;
      List<String> names = Stream.generate(() -> text(longest)).limit(width + 1).toList();
      String[] cells = Stream.generate(() -> text(longest)).limit(width).toArray(String[]::new);
      BitSet nulls = BitSet.valueOf(new long[] {random.nextLong()});
      ByteArrayOutputStream expected = new ByteArrayOutputStream();
      try (JsonGenerator json = Json.generator(expected)) {
        json.writeStartObject();
        for (int i = 0; i < width; i++) {
          json.writeStringField(names.get(i), nulls.get(i) ? null : cells[i]);
        }
        json.writeFieldName(names.get(width));
        json.writeArray(new int[] {1, 2}, 0, 2);
        json.writeEndObject();
      }

      assertThat(
              new RowAsJson(IntStream.range(0, width).boxed().toList(), names)
                  .write(new CsvRow(1, 1, cells, nulls), "1,2".getBytes(UTF_8)))
          .isEqualTo(expected.toByteArray());
    }
  }
}
