package dev.orderproducer.input;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** --tombstones deletes the keys that the same flags have given to orders. */
class TombstonesIT {
  private static final String ONE_FIELD =
      "{'type':'record','name':'K','fields':[{'name':'id','type':'int'}]}";
  private static final String TWO_FIELDS =
      "{'type':'record','name':'K','fields':[{'name':'id','type':'int'},{'name':'shop','type':'string'}]}";

  @TempDir Path folder;
  private final String topic = KAFKA.topic(7, Map.of("cleanup.policy", "compact"));

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace('\'', '"'));
  }

  private List<String> registry(String keySchema) {
    if (keySchema.isEmpty()) {
      return List.of();
    }
    REGISTRY.register(topic + "-key", "AVRO", keySchema.replace('\'', '"'));
    return List.of("-X", "schema.registry.url=" + REGISTRY.url);
  }

  private List<String> places(boolean ofTombstones) {
    return KAFKA.records(topic).stream()
        .filter(record -> (record.value() == null) == ofTombstones)
        .map(record -> record.partition() + " " + HexFormat.of().formatHex(record.key()))
        .toList();
  }

  static Stream<Arguments> lists() {
    String windows = "\uFEFF7\r\n\r\n12\r\n";
    String csv = "why;shop;ID\r\ngone;é;7\r\n;b;12\r\n";
    String json = "{'id':'7','shop':'é'}\n{'id':'12','shop':'b','x':[]}\n";
    return Stream.of(
        Arguments.of("", "id", "gone.txt", windows),
        Arguments.of("", "id", "gone.csv", csv),
        Arguments.of("", "id", "gone.jsonl", "{'id':7}\n{'id':'12'}\n"),
        Arguments.of("", "id shop", "gone.csv", csv),
        Arguments.of("", "id shop", "gone.jsonl", json),
        Arguments.of("'long'", "id", "gone.txt", windows.replace("7", "007")),
        Arguments.of("['null','string']", "id", "gone.txt", windows),
        Arguments.of(ONE_FIELD, "id", "gone.txt", windows),
        Arguments.of(ONE_FIELD, "id", "gone.csv", csv),
        Arguments.of(TWO_FIELDS, "id shop", "gone.csv", csv),
        Arguments.of(TWO_FIELDS, "id shop", "gone.jsonl", json.replace("'7'", "7")));
  }

  @ParameterizedTest
  @MethodSource("lists")
  void aTombstoneHasItsOrdersBytesAndPartition(
      String keySchema, String fields, String name, String list) throws IOException {
    List<String> keyFlags =
        Stream.of(fields.split(" ")).flatMap(field -> Stream.of("--key-field", field)).toList();
    List<Object> feed =
        List.of(
            KAFKA.flags(topic),
            registry(keySchema),
            "--load-id",
            topic,
            "--per-file",
            "--once-per",
            "change");
    Path table = write("table.csv", "id,shop\n7,é\n12,b\n");
    Path gone = write(name, list);
    List<String> ofList = name.endsWith(".txt") ? List.of() : keyFlags;
    Invoked.run(feed, table, keyFlags).commits();

    Invoked.run(feed, gone, ofList, "--tombstones").commits();
    assertThat(Invoked.run(feed, gone, keyFlags, "--tombstones").exits(0).out())
        .contains("Already loaded");
    assertThat(places(true)).hasSize(2).isEqualTo(places(false));

    Invoked.run(feed, table, keyFlags).commits();
    Invoked.run(feed.subList(0, 2), gone, ofList, "--tombstones").commits();
    assertThat(places(true)).hasSize(4).isEqualTo(places(false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {"gone.txt|a\\nb \\n|2", "gone.txt|\u00A0a\\n|1", "gone.csv|id,n\\na,1\\n b,1\\n|3"})
  void aKeyWithOuterWhiteSpaceIsRefused(String name, String text, int line) throws IOException {
    Invoked.run(
            KAFKA.flags(topic),
            write(name, text.replace("\\n", "\n")),
            "--key-field",
            "id",
            "--tombstones")
        .exits(2)
        .says(name + ":" + line + ": ", "would miss");
    assertThat(KAFKA.written(topic)).isZero();
  }

  @Test
  void aListOfWholeRecordsIsNotTakenForTheirOnlyField() throws IOException {
    Invoked.run(
            KAFKA.flags(topic),
            registry(ONE_FIELD.replace("int", "string")),
            write("gone.txt", "{'id':'7'}\n"),
            "--tombstones")
        .exits(2)
        .says("only the value of its field id");
  }

  @Test
  void aFeedThatBeganWithTombstonesStillChoosesHowItsValuesAreWritten() throws IOException {
    List<Object> feed =
        List.of(KAFKA.flags(topic), "--load-id", topic, "--per-file", "--once-per", "change");
    Path gone = write("gone.txt", "7\n");
    List<Object> table =
        List.of(feed, write("table.csv", "id\n7\n"), "--key-field", "id", "--time-zone", "UTC");
    Invoked.run(feed, gone, "--tombstones", REGISTRY.flags()).commits();
    REGISTRY.register(topic + "-value", "AVRO", ONE_FIELD.replace('\'', '"'));

    Invoked.run(table, REGISTRY.flags()).commits();
    Invoked.run(feed, gone, "--tombstones").commits();
    Invoked.run(table.subList(0, 4)).exits(2).says("were encoded with");
    Invoked.run(table, REGISTRY.flags()).commits();
    assertThat(KAFKA.records(topic))
        .map(record -> record.value() == null ? "gone" : "byte " + record.value()[0])
        .containsExactly("gone", "byte 0", "gone", "byte 0");
  }
}
