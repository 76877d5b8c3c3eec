package dev.orderproducer.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.StringValue;
import com.google.protobuf.Timestamp;
import com.google.protobuf.UnknownFieldSet;
import dev.orderproducer.json.Json;
import dev.orderproducer.order.Row;
import dev.orderproducer.schema.convert.ConversionOptions;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.testing.Ended;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Values of every type from JSON to bytes and back, with the libraries' own readers as the judge.
 */
class CodecRoundTripTest {
  private static final Arbitrary<String> TEXT = Arbitraries.strings().ofMaxLength(8);
  private static final Arbitrary<Instant> INSTANTS =
      Combinators.combine(
              Arbitraries.longs().between(-62_000_000_000L, 250_000_000_000L),
              Arbitraries.integers().between(0, 999_999))
          .as((seconds, micros) -> Instant.ofEpochSecond(seconds, micros * 1000L));

  record Sample(
      String text,
      int small,
      long large,
      double real,
      boolean truth,
      BigDecimal amount,
      Instant at,
      List<Byte> binary,
      List<Integer> items,
      Map<String, Long> counts,
      boolean present,
      UUID uuid) {
    byte[] bytes() {
      ByteBuffer bytes = ByteBuffer.allocate(binary.size());
      binary.forEach(bytes::put);
      return bytes.array();
    }

    LocalDateTime local() {
      return LocalDateTime.ofInstant(at, ZoneOffset.UTC);
    }

    ObjectNode json() {
      ObjectNode json =
          JsonNodeFactory.instance
              .objectNode()
              .put("text", text)
              .put("small", small)
              .put("large", large)
              .put("real", real)
              .put("single", (float) small / 7)
              .put("truth", truth)
              .put("at", at.toString())
              .put("day", local().toLocalDate().toString())
              .put("binary", bytes())
              .put("state", truth ? "NEW" : "PAID")
              .put("note", present ? text : null);
      json.set("amount", new DecimalNode(amount));
      items.forEach(json.putArray("items")::add);
      counts.forEach(json.putObject("counts")::put);
      json.putObject("inner").put("n", small);
      return json;
    }
  }

  @Provide
  Arbitrary<Sample> samples() {
    return Arbitraries.just(0)
        .flatMap(
            unused ->
                Combinators.combine(
                        List.<Arbitrary<Object>>of(
                            TEXT.asGeneric(),
                            Arbitraries.integers().asGeneric(),
                            Arbitraries.longs().asGeneric(),
                            Arbitraries.doubles().ofScale(12).asGeneric(),
                            Arbitraries.of(true, false).asGeneric(),
                            Arbitraries.longs()
                                .between(-999_999_999, 999_999_999)
                                .map(n -> BigDecimal.valueOf(n, 2))
                                .asGeneric(),
                            INSTANTS.asGeneric(),
                            Arbitraries.bytes().list().ofMaxSize(9).asGeneric(),
                            Arbitraries.integers().list().ofMaxSize(4).asGeneric(),
                            Arbitraries.maps(TEXT, Arbitraries.longs()).ofMaxSize(3).asGeneric(),
                            Arbitraries.of(true, false).asGeneric()))
                    .as(CodecRoundTripTest::sample));
  }

  @SuppressWarnings("unchecked")
  private static Sample sample(List<Object> v) {
    return new Sample(
        (String) v.get(0),
        (Integer) v.get(1),
        (Long) v.get(2),
        (Double) v.get(3),
        (Boolean) v.get(4),
        (BigDecimal) v.get(5),
        (Instant) v.get(6),
        (List<Byte>) v.get(7),
        (List<Integer>) v.get(8),
        (Map<String, Long>) v.get(9),
        (Boolean) v.get(10),
        new UUID((Long) v.get(2), (Integer) v.get(1)));
  }

  /** Returns the bytes, once their plain JSON has given the same bytes again. */
  private static byte[] roundTrip(SchemaText.Type type, String schema, JsonNode json)
      throws Exception {
    Codec codec = Codecs.of("test", new SchemaText(type, schema, Map.of()));
    Codec.Writer writer = codec.writer(null, 0);
    Converter converter = new Converter(ConversionOptions.NONE, type == SchemaText.Type.JSON);
    byte[] bytes =
        writer.write(
            new byte[0],
            converter.convert(
                writer.type(), Json.parse(json.toString().getBytes(UTF_8)), Row.Notation.JSON));
    byte[] printed = Json.toBytes(codec.read(ByteBuffer.wrap(bytes)));
    assertThat(
            writer.write(
                new byte[0],
                converter.convert(writer.type(), Json.parse(printed), Row.Notation.JSON)))
        .isEqualTo(bytes);
    return bytes;
  }

  private static final String AVRO =
      """
      {"type":"record","name":"O","fields":[
      {"name":"text","type":"string"},{"name":"small","type":"int"},{"name":"large","type":"long"},
      {"name":"real","type":"double"},{"name":"single","type":"float"},{"name":"truth","type":"boolean"},
      {"name":"amount","type":{"type":"bytes","logicalType":"decimal","precision":9,"scale":2}},
      {"name":"fixedAmount","type":{"type":"fixed","name":"F","size":6,"logicalType":"decimal","precision":9,"scale":2}},
      {"name":"at","type":{"type":"long","logicalType":"timestamp-micros"}},
      {"name":"nanos","type":{"type":"long","logicalType":"timestamp-nanos"}},
      {"name":"millis","type":{"type":"long","logicalType":"timestamp-millis"}},
      {"name":"local","type":{"type":"long","logicalType":"local-timestamp-micros"}},
      {"name":"time","type":{"type":"long","logicalType":"time-micros"}},
      {"name":"day","type":{"type":"int","logicalType":"date"}},
      {"name":"uuid","type":{"type":"fixed","name":"U","size":16,"logicalType":"uuid"}},
      {"name":"binary","type":"bytes"},{"name":"state","type":{"type":"enum","name":"S","symbols":["NEW","PAID"]}},
      {"name":"note","type":["null","string"]},{"name":"either","type":["int","long","string"]},
      {"name":"items","type":{"type":"array","items":"int"}},{"name":"counts","type":{"type":"map","values":"long"}},
      {"name":"inner","type":{"type":"record","name":"I","fields":[{"name":"n","type":"int"}]}}]}
      """;

  @Property(seed = "3", tries = 200)
  void avro(@ForAll("samples") Sample sample) throws Exception {
    ObjectNode json =
        sample
            .json()
            .put("fixedAmount", sample.amount().toPlainString())
            .put("local", sample.local().toString())
            .put("time", sample.local().toLocalTime().toString())
            .put("uuid", sample.uuid().toString())
            .put("nanos", sample.large())
            .put("millis", sample.large());
    json.putObject("either").put("long", sample.small());
    GenericData data = new GenericData();
    List.of(
            new Conversions.DecimalConversion(),
            new Conversions.UUIDConversion(),
            new TimeConversions.TimestampMicrosConversion(),
            new TimeConversions.LocalTimestampMicrosConversion(),
            new TimeConversions.TimeMicrosConversion(),
            new TimeConversions.DateConversion())
        .forEach(data::addLogicalTypeConversion);
    Schema schema = new Schema.Parser().parse(AVRO);
    GenericRecord read =
        new GenericDatumReader<GenericRecord>(schema, schema, data)
            .read(
                null,
                DecoderFactory.get()
                    .binaryDecoder(roundTrip(SchemaText.Type.AVRO, AVRO, json), null));
    assertThat(
            Stream.of(
                    "small",
                    "large",
                    "real",
                    "single",
                    "truth",
                    "amount",
                    "fixedAmount",
                    "at",
                    "nanos",
                    "millis",
                    "local",
                    "time",
                    "day",
                    "uuid",
                    "binary",
                    "either")
                .map(read::get))
        .containsExactly(
            sample.small(),
            sample.large(),
            sample.real(),
            (float) sample.small() / 7,
            sample.truth(),
            sample.amount(),
            sample.amount(),
            sample.at(),
            sample.large(),
            sample.large(),
            sample.local(),
            sample.local().toLocalTime(),
            sample.local().toLocalDate(),
            sample.uuid(),
            ByteBuffer.wrap(sample.bytes()),
            (long) sample.small());
    assertThat(
            Stream.of("text", "note", "state", "items", "inner")
                .map(name -> String.valueOf(read.get(name))))
        .containsExactly(
            sample.text(),
            sample.present() ? sample.text() : "null",
            sample.truth() ? "NEW" : "PAID",
            sample.items().toString(),
            "{\"n\": " + sample.small() + "}");
    assertThat(
            ((Map<?, ?>) read.get("counts"))
                .entrySet().stream()
                    .collect(toMap(e -> e.getKey().toString(), e -> (Long) e.getValue())))
        .isEqualTo(sample.counts());
  }

  private static final String PROTO =
      """
      syntax = "proto3";
      import "google/protobuf/timestamp.proto"; import "google/protobuf/duration.proto"; import "google/protobuf/wrappers.proto";
      import "google/type/date.proto"; import "confluent/type/decimal.proto";
      message O {
        string text = 1; sint32 small = 2; int64 large = 3; double real = 4; float single = 5; bool truth = 6;
        confluent.type.Decimal amount = 7; google.protobuf.Timestamp at = 8; google.type.Date day = 9; bytes binary = 10;
        State state = 11; google.protobuf.StringValue note = 12; repeated sfixed32 items = 13; map<string, int64> counts = 14;
        Inner inner = 15; optional uint64 huge = 16; optional fixed32 unsigned = 17; google.protobuf.Duration took = 18;
        enum State { NEW = 0; PAID = 1; }
        message Inner { int32 n = 1; }
      }
      """;

  /** Reads the wire itself, so that our own descriptors are not the judge. */
  @Property(seed = "4", tries = 200)
  void protobuf(@ForAll("samples") Sample sample) throws Exception {
    ObjectNode json =
        sample
            .json()
            .put("huge", Long.toUnsignedString(sample.large()))
            .put("unsigned", Integer.toUnsignedLong(sample.small()))
            .put("took", sample.amount() + "s");
    byte[] bytes = roundTrip(SchemaText.Type.PROTOBUF, PROTO, json);
    assertThat(bytes[0]).isZero();
    UnknownFieldSet wire = UnknownFieldSet.parseFrom(Arrays.copyOfRange(bytes, 1, bytes.length));
    Function<Integer, ByteString> delimited =
        number ->
            wire.getField(number).getLengthDelimitedList().stream()
                .findFirst()
                .orElse(ByteString.EMPTY);
    Function<Integer, Long> varint =
        number -> wire.getField(number).getVarintList().stream().findFirst().orElse(0L);
    assertThat(delimited.apply(1).toStringUtf8()).isEqualTo(sample.text());
    assertThat(Stream.of(2, 3, 6, 11, 16).map(varint))
        .containsExactly(
            CodedOutputStream.encodeZigZag64(sample.small()),
            sample.large(),
            sample.truth() ? 1L : 0L,
            sample.truth() ? 0L : 1L,
            sample.large());
    assertThat(
            wire.getField(4).getFixed64List().stream().mapToDouble(Double::longBitsToDouble).sum())
        .isEqualTo(sample.real());
    assertThat(wire.getField(17).getFixed32List()).containsExactly(sample.small());
    assertThat(
            new BigInteger(
                UnknownFieldSet.parseFrom(delimited.apply(7))
                    .getField(1)
                    .getLengthDelimitedList()
                    .get(0)
                    .toByteArray()))
        .isEqualTo(sample.amount().unscaledValue());
    Timestamp at = Timestamp.parseFrom(delimited.apply(8));
    assertThat(Instant.ofEpochSecond(at.getSeconds(), at.getNanos())).isEqualTo(sample.at());
    com.google.type.Date day = com.google.type.Date.parseFrom(delimited.apply(9));
    assertThat(LocalDate.of(day.getYear(), day.getMonth(), day.getDay()))
        .isEqualTo(sample.local().toLocalDate());
    assertThat(delimited.apply(10).toByteArray()).isEqualTo(sample.bytes());
    assertThat(wire.hasField(12) ? StringValue.parseFrom(delimited.apply(12)).getValue() : null)
        .isEqualTo(sample.present() ? sample.text() : null);
    assertThat(delimited.apply(13).size()).as("packed").isEqualTo(4 * sample.items().size());
    assertThat(wire.getField(14).getLengthDelimitedList()).hasSize(sample.counts().size());
    com.google.protobuf.Duration took = com.google.protobuf.Duration.parseFrom(delimited.apply(18));
    assertThat(BigDecimal.valueOf(took.getSeconds()).add(BigDecimal.valueOf(took.getNanos(), 9)))
        .isEqualByComparingTo(sample.amount());
  }

  @Property(seed = "5", tries = 200)
  void jsonSchema(@ForAll("samples") Sample sample) throws Exception {
    String schema =
        """
        {"properties":{"text":{"type":"string"},"small":{"type":"integer"},"large":{"type":"integer"},"real":{"type":"number"},"single":{"type":"number"},
        "truth":{"type":"boolean"},"amount":{"type":"number"},"at":{"type":"string","format":"date-time"},"day":{"type":"string","format":"date"},
        "binary":{},"state":{"enum":["NEW","PAID"]},"note":{"oneOf":[{"type":"null"},{"type":"string"}]},"items":{"type":"array","items":{"type":"integer"}},
        "counts":{"type":"object","additionalProperties":{"type":"integer"}},"inner":{"properties":{"n":{"type":"integer"}}}}}
        """;
    assertThat(
            Ended.parse(new String(roundTrip(SchemaText.Type.JSON, schema, sample.json()), UTF_8)))
        .isEqualTo(Ended.parse(sample.json().toString()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"type\":\"array\",\"items\":\"null\"}",
        "{\"type\":\"array\",\"items\":\"long\"}",
        "{\"type\":\"map\",\"values\":\"null\"}",
        "\"string\"",
        "{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"r\",\"type\":\"R\"}]}"
      })
  void aSmallRecordThatClaimsAHugeSizeIsRefused(String schema) {
    Codec codec = Codecs.of("test", new SchemaText(SchemaText.Type.AVRO, schema, Map.of()));
    assertThatThrownBy(() -> codec.read(ByteBuffer.wrap(HexFormat.of().parseHex("f0ffffff0f00"))))
        .isInstanceOf(IOException.class);
  }
}
