package dev.orderproducer.schema;

import static dev.orderproducer.testing.SchemaFiles.convert;
import static dev.orderproducer.testing.SchemaFiles.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.testing.SchemaFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtobufSchemasTest {
  @TempDir Path folder;

  private Path message(String body) throws IOException {
    return new SchemaFiles(folder)
        .file(
            "o.proto",
            Stream.of(
                    "google/protobuf/struct",
                    "google/protobuf/descriptor",
                    "google/protobuf/duration",
                    "google/type/date",
                    "confluent/type/decimal",
                    "confluent/meta")
                .map(name -> "import '" + name + ".proto';")
                .collect(joining("", "syntax='proto3';", "message O {" + body + "}")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          google.protobuf.FieldDescriptorProto.Type x=1; | {'x':'TYPE_BOOL'} |
          repeated E x=1; message E { option map_entry=true; string key=1; int32 value=2; } | {'x':{'a':1,'b':0}} |
          string x=1 [json_name='order-number'];         | {'order-number':'a'} | {'x':'a'}
          google.protobuf.Struct x=1;                    | {'x':{'a':[1,0.1,null,'2',{}],'b':{'c':false}}} |
          google.protobuf.Value x=1;                     | {'x':null} |
          google.protobuf.Value x=1;                     | {} |
          google.type.Date x=1;                          | {'x':{'year':2026,'month':3,'day':4}} | {'x':'2026-03-04'}
          int32 n=2; repeated google.type.Date x=1;      | {'n':1,'x':[{'year':0,'month':2,'day':29},'2026-03-04']} |
          confluent.type.Decimal x=1 [(confluent.field_meta)={params:[{key:'precision',value:'4'},{key:'scale',value:'2'}]}]; | {'x':19.9} | {'x':19.90}
          """)
  void itIsTaken(String body, String given, String printed) throws IOException {
    assertThat(value(convert(message(body), "json", given)))
        .isEqualTo(printed == null ? given : printed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          confluent.type.Decimal x=1 [(confluent.field_meta)={params:[{key:'scale',value:'2'}]}]; | 1.23456789 | more decimal places
          confluent.type.Decimal x=1 [(confluent.field_meta).params={key:'scale',value:'2'}]; | 1.234 | more decimal places
          confluent.type.Decimal x=1 [(confluent.field_meta)={params{key:'precision' value:'4'} params{key:'scale' value:'2'}}]; | 123 | more digits
          google.protobuf.Duration x=1; | '315576000001s' | 10,000 years
          google.protobuf.Value x=1;    | 9007199254740993 | more digits
          google.protobuf.Struct x=1;   | {'fields':{'a':{'string_value':'x'}}} | plain JSON
          string x=1; string old=2 [json_name='x']; | 'a' | json_name
          int32 x=1 [(confluent.field_meta)={params:[{key:'connect.type',value:'int8'}]}]; | 300 | 8-bit
          google.type.Date x=1;         | {'year':2026,'month':2,'day':30} | no date that exists
          google.type.Date x=1;         | '01/02/2026' | --date-format
          """)
  void itIsRefused(String body, String given, String message) throws IOException {
    convert(message(body), "json", "{'x':" + given + "}").exits(2).says("stdin:1: x: ", message);
  }

  /** The bytes follow Protobuf's encoding guide, after the index of the first message. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
"""
proto3 | map<string,int32> x=1;                        | {'x':{'':0}}         | 0a040a001000
proto3 | enum E {A=0; B=-1;} E x=1; E y=2;             | {'x':'A','y':'B'}    | 10ffffffffffffffffff01
proto3 | enum E {A=0;} repeated E x=1;                 | {'x':['A',7]}        | 0a020007
proto3 | oneof c {int32 x=2; bool y=3;} double z=1;    | {'x':0,'z':-0.0}     | 0900000000000000801000
proto3 | repeated int32 x=1; string y=2; bytes z=3;    | {'x':[],'y':'','z':''} | ``
proto2 | required int32 x=1; repeated bool y=2;        | {'x':0,'y':[false,true]} | 080010001001
proto2 | optional int32 x=1 [default=5];               | {'x':5}              | 0805
""")
  void itIsWrittenAs(String syntax, String fields, String given, String hex)
      throws BadOrderException {
    String text = "syntax=\"%s\"; message O {%s}".formatted(syntax, fields);
    byte[] bytes =
        RandomSchemasTest.load(
            new SchemaText(SchemaText.Type.PROTOBUF, text, Map.of()),
            given.replace('\'', '"').getBytes(UTF_8));
    assertThat(HexFormat.of().formatHex(bytes)).isEqualTo("00" + hex);
  }

  @Test
  void aCellStaysAStringInAValueAndIsJsonInAStruct() throws IOException {
    Path schema = message("google.protobuf.Value x=1; google.protobuf.Struct y=2;");
    assertThat(value(convert(schema, "csv", "x,y\n{},{}\n"))).isEqualTo("{'x':'{}','y':{}}");
  }

  @Test
  void aStructIsNoDeeperThanItsReadersTake() throws IOException {
    IntFunction<String> nested = depth -> "{'x':".repeat(depth) + "1" + "}".repeat(depth);
    Path schema = message("google.protobuf.Struct x=1;");
    assertThat(value(convert(schema, "json", nested.apply(34)))).isEqualTo(nested.apply(34));
    convert(schema, "json", nested.apply(35)).exits(2).says("100 messages");
  }

  @Test
  void importsStartAboveThePackagesFolders() throws IOException {
    SchemaFiles files = new SchemaFiles(folder);
    files.file("common/ref.proto", "syntax='proto3'; package common; message Ref { string id=1; }");
    Path order =
        files.file(
            "shop/v1/order.proto",
            "syntax='proto3'; package shop.v1; import 'common/ref.proto'; message O { common.Ref"
                + " ref=1; }");
    assertThat(value(convert(order, "csv", "ref.id\na\n"))).isEqualTo("{'ref':{'id':'a'}}");
  }
}
