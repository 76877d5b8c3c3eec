package dev.orderproducer.input.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("StringConcatToTextBlock") // The exact white space is what is tested.
class JsonTest {
  private static Ended json(String text, Object... flags) {
    return Invoked.pipe(text, "-", "--format", "json", "--dry-run", flags);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\":1,\"n\":\"a \\\" \\u00e9\\\\\"}\n{\"id\":\"b\",\"n\":[1.50,2E3]}\n",
        "\uFEFF\r\n{\"id\":1,\"n\":\"a \\\" \\u00e9\\\\\"}{\"id\":\"b\",\"n\":[1.50,2E3]}",
        "[{\"id\":1,\"n\":\"a \\\" \\u00e9\\\\\"}, {\"id\":\"b\",\"n\":[1.50,2E3]}]",
        "[\r\n"
            + " {\r\n"
            + "  \"id\": 1,\r\n"
            + "  \"n\": \"a \\\" \\u00e9\\\\\"\r\n"
            + " },\n"
            + "\t{\"id\" : \"b\",\n"
            + "\"n\": [ 1.50, 2E3 ] }\n"
            + "]\n"
      })
  void objectsReadTheSameInEveryLayout(String text) {
    assertThat(json(text, "--key-field", "ID").exits(0).lines())
        .containsExactly(
            "1\t{\"id\":1,\"n\":\"a \\\" \\u00e9\\\\\"}", "b\t{\"id\":\"b\",\"n\":[1.50,2E3]}");
  }

  @Test
  void anObjectOnOneLineKeepsEveryByte() {
    String object = "{ \"id\": 12345678901234567890, \"price\":19.90, \"\\ud83d\\ude00\" : 1e+2 }";
    assertThat(json(" " + object + " \n", "--key-field", "id").exits(0).lines())
        .containsExactly("12345678901234567890\t" + object);
  }

  @Test
  void objectsSurviveEveryBufferBoundary() {
    List<String> objects =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "{\"n\":\"" + "é".repeat(i % 23) + "\",\"id\":" + i + "}")
            .toList();
    assertThat(json(String.join("\n", objects), "--no-key").lines())
        .isEqualTo(objects.stream().map("\t"::concat).toList());
  }

  @Test
  void aPointerReachesIntoObjectsAndArrays() {
    String object = "{\"id\":0,\"Order\":{\"a/b\":[\"x\",{\"id\":\"é\"}]}}";
    assertThat(json(object, "--key-field", "/order/a~1b/1/id").exits(0).out()).startsWith("é\t");
  }

  @Test
  void anExactNameBeatsOneInAnotherCase() {
    assertThat(json("{\"ID\":null,\"id\":2}", "--key-field", "id").exits(0).out())
        .startsWith("2\t");
  }

  static Stream<Arguments> problems() {
    return Stream.of(
        arguments("{\"id\":1}\n{\"id\":2,\"n\":\"cu", "stdin:2: the file ends in the middle"),
        arguments("[{\"id\":1},\n{\"id\":2}", "the file ends in the middle"),
        arguments("{\"id\":1,\n{\"id\":2}\n", "stdin:1: not valid JSON on line 2"),
        arguments("{\"id\":1}\n{\"n\":{\"id\":2}}", "stdin:2: the key 'id' is missing"),
        arguments("{\"id\":null}", "is empty"),
        arguments("{\"id\":\"\"}", "is empty"),
        arguments("{\"id\":[1]}", "is an object or array"),
        arguments("{\"id\":1,\"id\":2}", "is there twice"),
        arguments("{\"Id\":1,\"ID\":2}", "fits several names"),
        arguments("{\"id\":\"\\ud83d\"}", "surrogate"),
        arguments("{\"id\":1}\n7\n[{\"id\":1}]\n{\"id\":1}", "2 problems"),
        arguments("[{\"id\":1}]\n{\"id\":2}", "stdin:2: more follows"),
        arguments("{\"id\":1,\"n\":" + "[".repeat(1000), "deeper than the limit"),
        arguments(
            "{\"topic\":\"t\",\"partition\":0,\"offset\":0,\"key\":\"k\",\"value\":\"v\"}",
            "--format envelope"));
  }

  @ParameterizedTest
  @MethodSource("problems")
  void aProblemNamesItsLineAndCause(String text, String message) {
    assertThat(json(text, "--key-field", "id").exits(2).says(message).out()).isEmpty();
  }

  @Test
  void withoutAKeyFlagTheFieldsAreListed() {
    json("{\"id\":1,\"n\":{\"x\":2}}").exits(2).says("--no-key", "'id', '/n/x'");
  }
}
