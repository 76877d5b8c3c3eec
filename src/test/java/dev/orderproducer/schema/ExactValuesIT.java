package dev.orderproducer.schema;

import static dev.orderproducer.testing.SchemaFiles.avroBytes;
import static dev.orderproducer.testing.SchemaFiles.convert;
import static dev.orderproducer.testing.SchemaFiles.sent;
import static dev.orderproducer.testing.SchemaFiles.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.NullValue;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.Value;
import dev.orderproducer.json.Json;
import dev.orderproducer.order.Row;
import dev.orderproducer.schema.convert.ConversionOptions;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.SchemaFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * No record holds a value that its input did not. Each format's own library gives the expected
 * bytes.
 */
class ExactValuesIT {
  private static final String LINES =
      "{'type':'record','name':'O','fields':[{'name':'id','type':'string'},{'name':'lines','type':{'type':'array','items':{'type':'record','name':'L','fields':[{'name':'item','type':'string'},{'name':'quantity','type':'int','default':1}]}}}]}";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return new SchemaFiles(folder).file(name, text);
  }

  /** The first byte after the prefix says which message of the file it is. */
  private static byte[] message(byte[] body) {
    return Arrays.copyOfRange(body, 1, body.length);
  }

  @Test
  void jsonsNullSetsANullValueAndAnEmptyCellDoesNot() throws IOException {
    Path schema =
        file(
            "o.proto",
            "syntax='proto3'; import 'google/protobuf/struct.proto'; message V { oneof kind {"
                + " google.protobuf.NullValue null_value=1; string string_value=3; } repeated"
                + " google.protobuf.NullValue many=9; }");

    assertThat(message(sent(schema, "json", "{'nullValue':null}")))
        .isEqualTo(Value.newBuilder().setNullValue(NullValue.NULL_VALUE).build().toByteArray())
        .asHexString()
        .isEqualTo("0800");
    assertThat(message(sent(schema, "csv", "null_value,string_value\n,a\n", "--null=")))
        .isEqualTo(Value.newBuilder().setStringValue("a").build().toByteArray());
    assertThat(value(convert(schema, "json", "{'many':[null]}")))
        .isEqualTo("{'many':['NULL_VALUE']}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --null=     | 1,'','',''  | {'a':{'string':''},'n':null,'to':{'T':{'zip':{'string':''}}}}
          --null=     | 1,,,        | {'a':null,'n':null,'to':null}
          --null=NULL | 1,,,NULL    | {'a':{'string':''},'n':null,'to':null}
          --trim      | 1,'','',''  | {'a':null,'n':null,'to':null}
          """)
  void withTheNullFlagOnlyItsTextIsNullInAString(String flag, String row, String avroJson)
      throws IOException {
    Path schema =
        file(
            "o.avsc",
            "{'type':'record','name':'O','fields':[{'name':'a','type':['null','string']},{'name':'n','type':['null','int']},{'name':'to','type':['null',{'type':'record','name':'T','fields':[{'name':'zip','type':['null','string']}]}]}]}");

    assertThat(sent(schema, "csv", "id,a,n,to.zip\n" + row + "\n", flag, "--rename", "id="))
        .isEqualTo(avroBytes(schema, avroJson));
  }

  @Test
  void avrosOwnJsonForBytesNeverBecomesAMap() throws IOException {
    Path schema =
        file(
            "o.avsc",
            "{'type':'record','name':'E','fields':[{'name':'data','type':['bytes','null',{'type':'map','values':['string',{'type':'map','values':'string'}]},{'type':'record','name':'R','fields':[{'name':'b','type':'bytes'}]}]}]}");

    convert(schema, "json", "{'data':{'bytes':'\\u0000\\u00ff'}}").exits(2).says("Avro's own JSON");
    convert(schema, "json", "{'data':{'R':{'b':'\\u0000\\u00ff'}}}").exits(2).says("is not base64");
    assertThat(sent(schema, "json", "{'data':{'bytes':'AP8='}}"))
        .isEqualTo(avroBytes(schema, "{'data':{'bytes':'\\u0000\\u00ff'}}"));
    assertThat(sent(schema, "json", "{'data':{'map':{'bytes':'a b'}}}"))
        .isEqualTo(avroBytes(schema, "{'data':{'map':{'bytes':{'string':'a b'}}}}"));
  }

  private byte[] grouped(String rows, Object... flags) throws IOException {
    return sent(
        file("o.avsc", LINES),
        "csv",
        rows,
        "--key-field",
        "id",
        "--group-into",
        "lines=item,quantity",
        flags);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          7,,/7,apple,2 | [{'item':'apple','quantity':2}]
          7,apple,/7, , | [{'item':'apple','quantity':1}]
          7,,           | []
          7,,NULL       | []
          """)
  void aRowWithoutItemCellsAddsNoItem(String rows, String lines) throws IOException {
    assertThat(grouped("id,item,quantity\n" + rows.replace('/', '\n') + "\n"))
        .isEqualTo(avroBytes(folder.resolve("o.avsc"), "{'id':'7','lines':" + lines + "}"));
  }

  @Test
  void aConstantMakesNoItemAndAnEmptyFirstOrderHidesNoMisfit() throws IOException {
    assertThat(grouped("id,item\n7,\n", "--set", "quantity=2"))
        .isEqualTo(avroBytes(folder.resolve("o.avsc"), "{'id':'7','lines':[]}"));
    Invoked.pipe(
            "id,item,quantity\n7,,\n8,apple,2\n",
            "-",
            "--format",
            "csv",
            "--key-field",
            "id",
            "--dry-run",
            "--schema",
            folder.resolve("o.avsc"),
            "--group-into",
            "lines=item",
            "--drop-unknown")
        .exits(2)
        .says("quantity is a field of the items");
  }

  @Test
  void aPropertyMayBeDefinedTwiceIfBothAgree() throws IOException {
    String schema =
        "{'type':'object','properties':{'n':{'type':'integer','minimum':0},'n':{'minimum':0,'type':'%s'}}}";

    assertThat(value(convert(file("o.json", schema.formatted("integer")), "csv", "n\n7\n")))
        .isEqualTo("{'n':7}");
    convert(file("o.json", schema.formatted("string")), "csv", "n\n7\n")
        .exits(2)
        .says("/properties/n twice");
  }

  @Test
  void anExtensionIsReadAndWrittenAgain() throws Exception {
    String text =
        "syntax='proto2'; package p; message O { optional int32 id=1; extensions 100 to max;"
            + " optional int32 late=5; } message N { extend O { repeated int32 codes=101; } }"
            + " extend O { optional string note=100; }";
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.writeRawByte(0);
    out.writeInt32(1, 7);
    out.writeString(100, "ripe");
    out.writeInt32(101, 4);
    out.flush();

    Object read =
        Codecs.of(
                "test", new SchemaText(SchemaText.Type.PROTOBUF, text.replace('\'', '"'), Map.of()))
            .read(ByteBuffer.wrap(bytes.toByteArray()));
    String json = new String(Json.toBytes(read), UTF_8);
    assertThat(json.replace('"', '\'')).isEqualTo("{'id':7,'[p.note]':'ripe','[p.N.codes]':[4]}");
    assertThat(sent(file("o.proto", text), "json", json, "--message", "O"))
        .isEqualTo(bytes.toByteArray());
  }

  @Test
  void anExtensionNestsInCells() throws IOException {
    Path schema =
        file(
            "o.proto",
            "syntax='proto2'; package p; message O { extensions 9; message G { optional string"
                + " to=1; } } extend O { optional O.G gift=9; }");

    assertThat(value(convert(schema, "csv", "[p.gift].to\nAnn\n")))
        .isEqualTo("{'[p.gift]':{'to':'Ann'}}");
  }

  @Test
  void confluentsVariantIsBuiltIn() throws Exception {
    Path schema =
        file(
            "o.proto",
            "syntax='proto3'; import 'confluent/type/variant.proto'; message O {"
                + " confluent.type.Variant v=1; }");
    ByteString variant =
        UnknownFieldSet.newBuilder()
            .mergeLengthDelimitedField(1, ByteString.copyFromUtf8("m"))
            .mergeLengthDelimitedField(2, ByteString.copyFromUtf8("v"))
            .build()
            .toByteString();

    // The registry of these tests does not know the import, so the order is only encoded.
    Codec.Writer writer =
        Codecs.of(
                "test",
                new SchemaText(SchemaText.Type.PROTOBUF, Files.readString(schema), Map.of()))
            .writer(null, 0);
    Object order = Json.parse("{\"v\":{\"metadata\":\"bQ==\",\"value\":\"dg==\"}}".getBytes(UTF_8));
    assertThat(
            message(
                writer.write(
                    new byte[0],
                    new Converter(ConversionOptions.NONE, false)
                        .convert(writer.type(), order, Row.Notation.JSON))))
        .isEqualTo(
            UnknownFieldSet.newBuilder()
                .mergeLengthDelimitedField(1, variant)
                .build()
                .toByteArray());
  }
}
