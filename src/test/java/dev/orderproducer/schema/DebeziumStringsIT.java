package dev.orderproducer.schema;

import static dev.orderproducer.testing.SchemaFiles.avroBytes;
import static dev.orderproducer.testing.SchemaFiles.convert;
import static dev.orderproducer.testing.SchemaFiles.sent;
import static dev.orderproducer.testing.SchemaFiles.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.orderproducer.testing.SchemaFiles;
import io.debezium.time.IsoDate;
import io.debezium.time.IsoTime;
import io.debezium.time.IsoTimestamp;
import io.debezium.time.MicroTime;
import io.debezium.time.ZonedTime;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Debezium's own classes say what its strings must look like, and Avro's library gives the bytes.
 */
class DebeziumStringsIT {
  @TempDir Path folder;

  private static String avro(String base, String name) {
    return "{'type':'record','name':'O','fields':[{'name':'x','type':{'type':'%s','connect.name':'io.debezium.%s','connect.parameters':{'allowed':'new,paid'}}}]}"
        .formatted(base, name);
  }

  private Path jsonSchema(String name) throws IOException {
    return new SchemaFiles(folder)
        .file(
            "o.json",
            "{'type':'object','properties':{'x':{'oneOf':[{'type':'null'},{'type':'string','title':'io.debezium.%s','connect.parameters':{'allowed':'new,paid'}}]}}}"
                .formatted(name));
  }

  static Stream<Arguments> strings() {
    LocalDateTime when = LocalDateTime.of(2026, 12, 31, 8, 5, 0, 120_000_000);
    String day = IsoDate.toIsoString(when.toLocalDate(), null);
    String time = IsoTime.toIsoString(when.toLocalTime(), false);
    String timestamp = IsoTimestamp.toIsoString(when, null);
    String uuid = UUID.nameUUIDFromBytes(new byte[0]).toString();
    return Stream.of(
        arguments("time.IsoDate", "31.12.2026", day),
        arguments("time.IsoDate", day, day),
        arguments("time.IsoTime", "08:05:00.120", time),
        arguments("time.IsoTime", time, time),
        arguments("time.IsoTimestamp", "2026-12-31 08:05:00.12", timestamp),
        arguments("time.IsoTimestamp", timestamp, timestamp),
        arguments(
            "time.ZonedTime",
            "08:05:00.12+01",
            ZonedTime.toIsoString(when.toLocalTime().atOffset(ZoneOffset.ofHours(1)), null)),
        arguments("data.Enum", "paid", "paid"),
        arguments("data.EnumSet", "new,paid", "new,paid"),
        arguments("data.EnumSet", "", ""),
        arguments("data.Uuid", uuid, uuid),
        arguments("data.Json", "[1, 2]", "[1, 2]"));
  }

  @ParameterizedTest
  @MethodSource("strings")
  void aStringIsWrittenAsDebeziumWritesIt(String name, String given, String written)
      throws IOException {
    Path schema = new SchemaFiles(folder).file("o.avsc", avro("string", name));
    String order = "{'x':'" + given + "'}";

    assertThat(sent(schema, "json", order)).isEqualTo(avroBytes(schema, "{'x':'" + written + "'}"));
    assertThat(value(convert(jsonSchema(name), "json", order)))
        .isEqualTo("{'x':'" + written + "'}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time.IsoDate        | 2026-02-30                | exists
          time.IsoDate        | 12/31/2026                | --date-format
          time.IsoTime        | 08:05:00+01:00            | time of day
          time.IsoTimestamp   | 2026-12-31T08:05:00+01:00 | has a time zone
          time.ZonedTime      | 08:05:00                  | has no offset
          time.ZonedTimestamp | soon                      | ISO 8601
          data.Enum           | lost                      | is none of
          data.EnumSet        | new,lost                  | is none of
          data.Uuid           | 1234                      | is not a UUID
          data.Json           | [1,                       | is not valid JSON
          """)
  void aStringThatDebeziumWouldNotWriteIsRefused(String name, String given, String why)
      throws IOException {
    for (Path schema :
        List.of(new SchemaFiles(folder).file("o.avsc", avro("string", name)), jsonSchema(name))) {
      convert(schema, "json", "{'x':'" + given + "'}").exits(2).says("x: ", why);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "24:00:00, PT24H",
    "838:59:59, PT838H59M59S",
    "-00:00:01.5, PT-1.5S",
    "08:05:00, PT8H5M"
  })
  void aMicroTimeMayLieOutsideTheDay(String cell, Duration span) throws IOException {
    Path schema = new SchemaFiles(folder).file("o.avsc", avro("long", "time.MicroTime"));

    assertThat(sent(schema, "csv", "x\n" + cell + "\n"))
        .isEqualTo(avroBytes(schema, "{'x':" + MicroTime.toMicroOfDay(span, true) + "}"));
    convert(schema, "csv", "x\n839:00:00\n").exits(2).says("838:59:59");
  }
}
