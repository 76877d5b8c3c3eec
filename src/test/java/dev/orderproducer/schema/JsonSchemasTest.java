package dev.orderproducer.schema;

import static dev.orderproducer.testing.SchemaFiles.convert;
import static dev.orderproducer.testing.SchemaFiles.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.SchemaFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonSchemasTest {
  @TempDir Path folder;

  private Path schema(String text) throws IOException {
    return new SchemaFiles(folder).file("order.json", text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'properties':{'n':{'type':'integer'},'d':{'default':7}}}                       | {'n': 1.0}
          {'properties':{'order_id':{'type':'string'}},'additionalProperties':true}       | {'orderId':'\\u00e9'}
          {'properties':{'a':{'type':'string','default':null}}}                           | {}
          {'properties':{'a':{'enum':[{'n':1},{'n':0.1}]}}}                               | {'a':{'n':0.10}}
          {'properties':{'a':{'properties':{'b':{}}}}}                                    | {'a':null}
          {'properties':{'a':{}},'required':['b']}                                        | {'b':1}
          {'$schema':'https://json-schema.org/draft/2020-12/schema','properties':{'a':{}},'dependentSchemas':{'a':{'properties':{'b':{}}}}} | {'a':1,'b':2}
          {'$schema':'https://json-schema.org/draft/2020-12/schema','properties':{'a':{}},'unevaluatedProperties':{'type':'integer'}} | {'b':2}
          {'properties':{'a':{'$ref':'order.json#/definitions/n'},'b':{'$ref':'order.json'}},'definitions':{'n':{'type':'integer'}}} | {'b':{'a':1}}
          {'id':'order','properties':{'id':{'id':'/properties/id','type':'string'}}}      | {'id':'a'}
          {'allOf':[{'properties':{'a':{'properties':{'x':{}}}}},{'properties':{'a':{'properties':{'y':{}}}}}]} | {'a':{'x':1,'y':2}}
          {'properties':{'a':{'type':'integer','title':'io.debezium.time.Date'}}}         | {'a':20516}
          {'properties':{'a':{'pattern':'^(?!x)\\\\w+$'}}}                                | {'a':'yes'}
          """)
  void validJsonIsSentByteForByte(String schema, String json) throws IOException {
    assertThat(value(convert(schema(schema), "json", json))).isEqualTo(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer','title':'io.debezium.time.Date'}                | csv  | 20260304    | io.debezium.time.Date
          {'type':'string','title':'org.apache.kafka.connect.data.Decimal'} | csv  | 1250        | Connect's
          {'type':'integer','connect.type':'int16'}                         | csv  | 70000       | 32767
          {'type':'integer','connect.type':'int64'}                         | json | 1e19        | 9223372036854775807
          {'type':'number'}                                                 | csv  | 1.23457E+11 | a spreadsheet has rounded
          {'type':'text'}                                                   | json | 1           | 'text', which JSON Schema lacks
          {'properties':{'b':{}}}                                           | json | {'c':1}     | a.c: the schema has no such field
          {'pattern':'^(\\\\w+\\\\s?){1,20}$'} | json | 'Pfefferminzia Grosshandelsgesellschaft Nordwest & Co' | does not match
          {'pattern':'^(?!x)(\\\\w+\\\\s?){1,20}$'} | json | 'Pfefferminzia Grosshandelsgesellschaft Nordwest & Co' | without look-around
          """)
  void itIsRefused(String type, String format, String given, String message) throws IOException {
    convert(
            schema("{'properties':{'a':" + type + "}}"),
            format,
            format.equals("csv") ? "a\n" + given + "\n" : "{'a':" + given + "}")
        .exits(2)
        .says(message);
  }

  @Test
  void aLongTextMatchesARepeatedGroup() throws IOException {
    String order = "{'a':'" + "word, ".repeat(5000) + "'}";
    assertThat(
            value(
                convert(
                    schema("{'properties':{'a':{'pattern':'^(\\\\w|\\\\s|[.,])*$'}}}"),
                    "json",
                    order)))
        .isEqualTo(order);
  }

  @Test
  void aDateFormatStillAppliesWhereTheDraftLeavesFormatsUnchecked() throws IOException {
    Path schema =
        schema(
            "{'$schema':'https://json-schema.org/draft/2020-12/schema','properties':{'a':{'type':'string','format':'date'}}}");
    assertThat(value(convert(schema, "json", "{'a':'01/02/2026'}", "--date-format", "dd/MM/yyyy")))
        .isEqualTo("{'a':'2026-02-01'}");
  }

  @Test
  void anAllowedNameIsKeptWhereAnotherValueIsConverted() throws IOException {
    Path schema =
        schema(
            "{'properties':{'tax_id':{},'day':{'type':'string','format':'date'}},'additionalProperties':true}");
    assertThat(value(convert(schema, "json", "{'day':'04.03.2026','taxid':1}")))
        .isEqualTo("{'day':'2026-03-04','taxid':1}");
  }
}
