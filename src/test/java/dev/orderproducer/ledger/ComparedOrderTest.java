package dev.orderproducer.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.order.Order;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparedOrderTest {
  private static Order compared(String key, String value) {
    return new ComparedOrder(Set.of(StoredKeys.Spelling.WITHOUT_EMPTY_ITEMS))
        .of(
            new Order("t", key.getBytes(UTF_8), value.getBytes(UTF_8), List.of(), null, null),
            KeySpelling.AS_IT_IS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"b\": [{\"y\": 1.0, \"x\": 2}], \"a\": \"\\u00e9\"} |"
            + " {\"a\":\"é\",\"b\":[{\"x\":2,\"y\":1.0}]}",
        "{\"a\":[2,1],\"a\":0} | {\"a\":[2,1],\"a\":0}",
        "{\"B\":[{\"x\":\"\"}],\"a\":1} | {\"a\":1,\"b\":[]}",
        "{\"t\":1,\"T\":2} | {\"t\":1,\"t\":2}",
        "{not json} | {not json}",
        "a  b | a  b"
      })
  void aValueHasOneSpelling(String value, String spelling) {
    assertThat(compared("k", value).value()).asString(UTF_8).isEqualTo(spelling);
  }
}
