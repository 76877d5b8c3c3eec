package dev.orderproducer.schema.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.schema.SchemaText;
import dev.orderproducer.schema.avro.AvroCodec;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedKeySpellingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'long'                                                         | ` 007`     | 7
          ['null','long']                                                | 7,00       | 7
          {'type':'bytes','logicalType':'decimal','precision':4,'scale':2} | 7,5      | 7.5
          {'type':'int','logicalType':'date'}                            | 04.03.2026 | 2026-03-04
          'long'                                                         | seven      | seven
          'string'                                                       | ` 007`     | ` 007`
          """)
  void aFieldIsSpelledByItsType(String type, String given, String spelled) {
    assertThat(spelled(type, List.of("id"), given)).isEqualTo(spelled);
    assertThat(
            spelled(
                "{'type':'record','name':'K','fields':[{'name':'shop','type':'string'},{'name':'id','type':"
                    + type
                    + "}]}",
                List.of("shop", "id"),
                "{'shop':'01','id':'" + given + "'}"))
        .isEqualTo("{'shop':'01','id':'" + spelled + "'}");
  }

  private static String spelled(String schema, List<String> names, String key) {
    FieldType type =
        new AvroCodec(new SchemaText(SchemaText.Type.AVRO, schema.replace('\'', '"'), Map.of()))
            .writer(null, names.size())
            .type();
    return new String(
            new TypedKeySpelling(type, names, ConversionOptions.NONE, false)
                .of(key.replace('\'', '"').getBytes(UTF_8)),
            UTF_8)
        .replace('"', '\'');
  }
}
