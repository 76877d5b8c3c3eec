package dev.orderproducer.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Place;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DecimalMarksTest {
  private static final List<String> NUMBERS =
      IntStream.range(100, 200).mapToObj(i -> "1." + i).toList();

  /** A real row builds its cells anew each time, and a grouped one parses them. */
  private static final class CountingRow implements Row {
    int reads;

    @Override
    public JsonObject cells() {
      reads++;
      JsonObject cells = new JsonObject();
      NUMBERS.forEach(number -> cells.with("column " + number, number));
      return cells;
    }

    @Override
    public Place place() {
      throw new UnsupportedOperationException();
    }

    @Override
    public String text() {
      throw new UnsupportedOperationException();
    }
  }

  @Test
  void aRowIsReadOnceHoweverManyOfItsNumbersAreInDoubt() throws BadOrderException {
    CountingRow row = new CountingRow();
    new DecimalMarks().noteConverted(NUMBERS, row);
    assertThat(row.reads).isEqualTo(1);
  }
}
