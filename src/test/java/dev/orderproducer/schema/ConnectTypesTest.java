package dev.orderproducer.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Row;
import dev.orderproducer.schema.convert.ConversionOptions;
import dev.orderproducer.schema.convert.Converter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Connect's and Debezium's types, judged by the stored values that Avro's own reader finds. */
class ConnectTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int    | org.apache.kafka.connect.data.Date      | 2026-03-04                    | 20516
          int    | org.apache.kafka.connect.data.Time      | 00:01:02.003                  | 62003
          long   | org.apache.kafka.connect.data.Timestamp | 1970-01-02T00:00:00.001Z      | 86400001
          int    | io.debezium.time.Date                   | 2026-03-04                    | 20516
          int    | io.debezium.time.Time                   | 00:01:02.003                  | 62003
          long   | io.debezium.time.MicroTime              | 00:00:01.000002               | 1000002
          long   | io.debezium.time.NanoTime               | 00:00:01.000000002            | 1000000002
          long   | io.debezium.time.Timestamp              | 1970-01-02T00:00:00.001       | 86400001
          long   | io.debezium.time.MicroTimestamp         | 1970-01-01T00:00:01.000002    | 1000002
          long   | io.debezium.time.NanoTimestamp          | 1970-01-01T00:00:01.000000002 | 1000000002
          string | io.debezium.time.ZonedTimestamp         | 2026-03-04T05:06:07+02:00     | 2026-03-04T05:06:07+02:00
          """)
  void aTimeLoadsFromACellAndPrintsAsItWasTyped(
      String base, String name, String cell, String stored) throws Exception {
    assertThat(stored("{'type':'" + base + "','connect.name':'" + name + "'}", cell))
        .hasToString(stored);
  }

  @Test
  void decimalsHoldTheirUnscaledNumbers() throws Exception {
    assertThat(
            stored(
                "{'type':'bytes','connect.name':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'2'}}",
                "1250.00"))
        .isEqualTo(ByteBuffer.wrap(BigInteger.valueOf(125000).toByteArray()));
    assertThat(
            new Conversions.BigDecimalConversion()
                .fromBytes(
                    (ByteBuffer) stored("{'type':'bytes','logicalType':'big-decimal'}", "-12.500"),
                    null,
                    null))
        .isEqualTo(new BigDecimal("-12.500"));
    GenericRecord variable =
        (GenericRecord)
            stored(
                "{'type':'record','name':'V','connect.name':'io.debezium.data.VariableScaleDecimal','fields':[{'name':'scale','type':'int'},{'name':'value','type':'bytes'}]}",
                "1.250");
    assertThat(List.of(variable.get("scale"), variable.get("value")))
        .containsExactly(3, ByteBuffer.wrap(BigInteger.valueOf(1250).toByteArray()));
  }

  private static Object stored(String type, String cell) throws Exception {
    String schema =
        ("{'type':'record','name':'O','fields':[{'name':'x','type':" + type + "}]}")
            .replace('\'', '"');
    Codec codec = Codecs.of("test", new SchemaText(SchemaText.Type.AVRO, schema, Map.of()));
    Codec.Writer writer = codec.writer(null, 0);
    byte[] bytes =
        writer.write(
            new byte[0],
            new Converter(ConversionOptions.NONE, false)
                .convert(writer.type(), new JsonObject().with("x", cell), Row.Notation.CELLS));
    assertThat(
            new String(Json.toBytes(codec.read(ByteBuffer.wrap(bytes))), UTF_8).replace("\"", ""))
        .isEqualTo("{x:" + cell + "}");
    return new GenericDatumReader<GenericRecord>(new Schema.Parser().parse(schema))
        .read(null, DecoderFactory.get().binaryDecoder(bytes, null))
        .get("x");
  }
}
