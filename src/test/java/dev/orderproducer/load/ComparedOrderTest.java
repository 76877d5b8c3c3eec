package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.order.Order;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparedOrderTest {
  private static Order compared(String key, String value, NumbersInKey numbers) {
    return ComparedOrder.of(
        new Order("t", key.getBytes(UTF_8), value.getBytes(UTF_8), List.of(), null, null), numbers);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"b\": [{\"y\": 1.0, \"x\": 2}], \"a\": \"\\u00e9\"} |"
            + " {\"a\":\"é\",\"b\":[{\"x\":2,\"y\":1.0}]}",
        "{\"a\":[2,1],\"a\":0} | {\"a\":[2,1],\"a\":0}",
        "{not json} | {not json}",
        "a  b | a  b"
      })
  void aValueHasOneSpelling(String value, String spelling) {
    assertThat(compared("k", value, NumbersInKey.NONE).value()).asString(UTF_8).isEqualTo(spelling);
  }

  @Test
  void onlyTheNumbersOfAKeyLoseTheirZeros() {
    assertThat(
            compared("{\"shop\":\"01\",\"id\":\"0100\"}", "", new NumbersInKey(2, Set.of(1))).key())
        .asString(UTF_8)
        .isEqualTo("{\"shop\":\"01\",\"id\":\"100\"}");
  }
}
