package dev.orderproducer.schema;

import static dev.orderproducer.testing.SchemaFiles.convert;
import static dev.orderproducer.testing.SchemaFiles.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Ports;
import dev.orderproducer.testing.SchemaFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The rules of conversion, through dry runs of schema files. Single quotes stand for double ones.
 */
class ConversionTest {
  private static final Map<String, String> AVRO =
      Map.ofEntries(
          Map.entry("optional string", "['null','string']"),
          Map.entry(
              "connect decimal",
              "{'type':'bytes','connect.name':'org.apache.kafka.connect.data.Decimal','connect.parameters':{'scale':'2'}}"),
          Map.entry("open decimal", "{'type':'bytes','logicalType':'decimal','scale':2}"),
          Map.entry("big decimal", "{'type':'bytes','logicalType':'big-decimal'}"),
          Map.entry(
              "two scales",
              "{'type':'bytes','logicalType':'decimal','precision':9,'scale':3,'connect.parameters':{'scale':'2'}}"),
          Map.entry("wide decimal", "{'type':'bytes','logicalType':'decimal','precision':38}"),
          Map.entry(
              "optional decimal",
              "['null',{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}]"),
          Map.entry("small fixed", "{'type':'fixed','name':'F','size':1,'logicalType':'decimal'}"),
          Map.entry("bits", "{'type':'bytes','connect.name':'io.debezium.data.Bits'}"),
          Map.entry("marked beside", "'bytes','logicalType':'decimal','scale':2"),
          Map.entry("debezium date", "{'type':'int','connect.name':'io.debezium.time.Date'}"),
          Map.entry("int16", "{'type':'int','connect.type':'int16'}"),
          Map.entry("text or map", "['string',{'type':'map','values':'string'}]"),
          Map.entry("optional bytes", "['null','bytes']"),
          Map.entry(
              "events",
              "[{'type':'record','name':'Placed','fields':[{'name':'id','type':'int'},{'name':'qty','type':'int'}]},{'type':'record','name':'Cancelled','fields':[{'name':'id','type':'int'}]}]"),
          Map.entry(
              "deep events",
              "[{'type':'record','name':'P','fields':[{'name':'d','type':{'type':'record','name':'E','fields':[{'name':'qty','type':'int'}]}}]},{'type':'record','name':'C','fields':[{'name':'d','type':{'type':'record','name':'F','fields':[]}}]}]"),
          Map.entry(
              "pay",
              "[{'type':'record','name':'Card','fields':[{'name':'no','type':'int'}]},{'type':'record','name':'Cash','fields':[]}]"),
          Map.entry(
              "optional record",
              "['null',{'type':'record','name':'Addr','fields':[{'name':'zip','type':'int','default':1}]}]"),
          Map.entry("zoned", "{'type':'string','connect.name':'io.debezium.time.ZonedTimestamp'}"),
          Map.entry("optional int", "['null','int']"),
          Map.entry("decimal", "{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}"),
          Map.entry("date", "{'type':'int','logicalType':'date'}"),
          Map.entry("time", "{'type':'int','logicalType':'time-millis'}"),
          Map.entry("instant", "{'type':'long','logicalType':'timestamp-millis'}"),
          Map.entry("local", "{'type':'long','logicalType':'local-timestamp-micros'}"),
          Map.entry("uuid", "{'type':'string','logicalType':'uuid'}"),
          Map.entry("enum", "{'type':'enum','name':'S','symbols':['NEW','PAID'],'default':'NEW'}"),
          Map.entry("list", "{'type':'array','items':'int'}"),
          Map.entry("number or text", "['long','string']"),
          Map.entry("int or long", "['int','long']"),
          Map.entry(
              "records",
              "[{'type':'record','name':'A','fields':[{'name':'v','type':'int'}]},{'type':'record','name':'B','fields':[{'name':'v','type':'int'},{'name':'gift','type':'boolean','default':false}]}]"));

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return new SchemaFiles(folder).file(name, text);
  }

  private Path avro(String type) throws IOException {
    return file(
        "a.avsc",
        "{'type':'record','name':'O','fields':[{'name':'id','type':'string'},{'name':'x','type':"
            + AVRO.getOrDefault(type, "'" + type + "'")
            + "}]}");
  }

  private Ended field(String type, String format, String given, String flags) throws IOException {
    String input =
        format.equals("json")
            ? "{'id':'o1','x':" + given + "}"
            : "id" + format + "x\no1" + format + "'" + given.replace("'", "''") + "'\n";
    return convert(
        avro(type),
        format.equals("json") ? "json" : "csv",
        input,
        flags == null
            ? List.of()
            : Stream.of(flags.split(" (?=--)")).map(flag -> flag.split(" ", 2)).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          optional string | json | 'hi'                      |  | 'hi'
          optional string | json | {'string':'hi'}           |  | 'hi'
          optional string | ,    | ``                        |  | null
          optional string | ,    | NULL                      |  | 'NULL'
          string          | ,    | 007                       |  | '007'
          string          | ,    | ``                        |  | ''
          optional int    | ,    | ``                        |  | null
          optional int    | ,    | NULL                      |  | null
          optional int    | ,    | \\N                       |  | null
          optional int    | ,    | 17850.0                   |  | 17850
          int             | ,    | ` -2147483648 `           |  | -2147483648
          decimal         | json | 19.90                     |  | 19.90
          decimal         | json | '19.90'                   |  | 19.90
          decimal         | ;    | 19,90                     |  | 19.90
          decimal         | ,    | 19.9                      |  | 19.90
          decimal         | ;    | 0,120                     |  | 0.12
          long            | json | 9007199254740993          |  | 9007199254740993
          long            | json | 1e3                       |  | 1000
          float           | ,    | 0.1                       |  | 0.1
          double          | ,    | 1.234                     |  | 1.234
          boolean         | ,    | TRUE                      |  | true
          enum            | ,    | paid                      |  | 'PAID'
          list            | ,    | [1, 2]                    |  | [1,2]
          date            | ,    | 31.12.2026                |  | '2026-12-31'
          date            | ,    | 1996-07-04 00:00:00.000   |  | '1996-07-04'
          date            | json | 1                         |  | '1970-01-02'
          date            | ,    | 01/02/2026                | --date-format dd/MM/yyyy | '2026-02-01'
          date            | ,    | 2026-01-02                | --date-format dd/MM/yyyy | '2026-01-02'
          date            | ,    | 20260102                  | --date-format yyyyMMdd | '2026-01-02'
          time            | ,    | 8:05                      |  | '08:05:00'
          instant         | json | '2026-01-02T03:04:05+02:00' |  | '2026-01-02T01:04:05Z'
          instant         | ,    | 2026-01-02 03:04:05.5+02  |  | '2026-01-02T01:04:05.500Z'
          instant         | ,    | 2026-07-02 03:04          | --time-zone Europe/Berlin | '2026-07-02T01:04:00Z'
          instant         | ,    | 86400                     | --date-format epoch-seconds | '1970-01-02T00:00:00Z'
          instant         | json | -1                        |  | '1969-12-31T23:59:59.999Z'
          local           | ,    | 2026-01-02 03:04          |  | '2026-01-02T03:04:00'
          number or text  | json | '2'                       |  | '2'
          number or text  | json | 2                         |  | 2
          number or text  | ,    | {'long':2}                |  | 2
          int or long     | json | {'int':2}                 |  | {'int':2}
          int or long     | json | 3000000000                |  | 3000000000
          records         | json | {'v':1,'gift':true}       |  | {'v':1,'gift':true}
          records         | json | {'v':1,'gift':true}       | --drop-unknown | {'v':1,'gift':true}
          records         | json | {'A':{'v':1}}             |  | {'A':{'v':1}}
          connect decimal | ,    | 1250                      |  | 1250.00
          open decimal    | ,    | 1250                      |  | 1250.00
          big decimal     | ,    | 1250                      |  | 1250
          optional decimal | json | {'bytes':9}              |  | 9.00
          bits            | json | {'raw':'AQI='}            |  | {'raw':'AQI='}
          debezium date   | ,    | 20260304                  | --date-format yyyyMMdd | '2026-03-04'
          int16           | ,    | -32768                    |  | -32768
          zoned           | ,    | 2026-03-04 08:05+01       |  | '2026-03-04T08:05:00+01:00'
          zoned           | ,    | infinity                  |  | 'infinity'
          local           | ,    | 1767225600000             | --date-format epoch-millis | '2026-01-01T00:00:00'
          time            | ,    | 62003                     | --date-format epoch-millis | '00:01:02.003'
          instant         | ,    | 2026-07-01 12:00Z         | --date-format yyyy-MM-dd HH:mm'Z' --time-zone Europe/Berlin | '2026-07-01T12:00:00Z'
          instant         | json | 1767225600.0              | --date-format epoch-seconds | '2026-01-01T00:00:00Z'
          instant         | ,    | -0.25                     | --date-format epoch-seconds | '1969-12-31T23:59:59.750Z'
          instant         | ,    | 2026-07-01 12:00 BST      | --date-format yyyy-MM-dd HH:mm z --time-zone Europe/London | '2026-07-01T11:00:00Z'
          instant         | ,    | 2026-10-25 02:30 CEST     | --date-format yyyy-MM-dd HH:mm z --time-zone Europe/Berlin | '2026-10-25T00:30:00Z'
          instant         | ,    | 2026-07-01 12:00 GMT      | --date-format yyyy-MM-dd HH:mm z --time-zone Europe/London | '2026-07-01T12:00:00Z'
          instant         | ,    | 2026-07-01 12:00 Asia/Tokyo | --date-format yyyy-MM-dd HH:mm z | '2026-07-01T03:00:00Z'
          date            | ,    | 01/02/26                  | --date-format dd/MM/yy | '2026-02-01'
          text or map     | json | {'string':'paid'}         |  | 'paid'
          text or map     | json | {'map':{'string':'paid'}} |  | {'map':{'string':'paid'}}
          events          | json | {'id':1,'qty':2,'junk':3} | --drop-unknown | {'id':1,'qty':2}
          events          | json | {'id':1,'junk':3}         | --drop-unknown | {'id':1}
          """)
  void aValueTakesItsFieldsType(
      String type, String format, String given, String flags, String printed) throws IOException {
    assertThat(value(field(type, format, given, flags)))
        .isEqualTo("{'id':'o1','x':" + printed + "}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          decimal         | json | 19.999                    |  | more decimal places
          decimal         | ,    | 12345678.9                |  | more digits
          decimal         | ,    | 1,234                     |  | needs its decimal mark declared
          decimal         | ;    | 1.230                     |  | needs its decimal mark declared
          decimal         | ,    | 1,234.50                  |  | --decimal-mark point if it is 1234.5
          decimal         | json | 1e999999999               |  | 1,000 digits
          int             | json | 3000000000                |  | 32-bit
          int             | ,    | two                       |  | 'two' is not a whole number
          int             | ,    | 1.5                       |  | not a whole number
          int             | ,    | 1.000                     |  | needs its decimal mark declared
          long            | ,    | 1.23457E+11               |  | a spreadsheet has rounded
          int             | ,    | ``                        |  | it is empty
          int             | ,    | NULL                      |  | it is null
          int             | json | null                      |  | it is null
          float           | json | 1e39                      |  | too large
          string          | json | 5                         |  | is a number
          string          | json | '\\ud83d'                 |  | surrogate
          bytes           | ,    | hello                     |  | not base64
          uuid            | ,    | 1-2-3-4-5                 |  | not a UUID
          enum            | ,    | LOST                      |  | 'NEW', 'PAID'
          date            | ,    | 01/02/2026                |  | --date-format
          date            | ,    | 20260102                  |  | epoch-days
          date            | ,    | 2026-02-30                |  | no date or time that exists
          date            | ,    | 2026-01-02 03:04          |  | time of day
          date            | ,    | 1.2.2026                  | --date-format MM.dd.yyyy | fits neither
          instant         | json | '2026-01-02T03:04:05'     |  | --time-zone
          instant         | ,    | 2026-03-29 02:30          | --time-zone Europe/Berlin | daylight saving skips
          instant         | ,    | 2026-10-25 02:30          | --time-zone Europe/Berlin | daylight saving repeats
          instant         | ,    | 2026-01-02T03:04:05.0001Z |  | finer than the field
          local           | ,    | 2026-01-02T03:04Z         |  | has a time zone
          local           | ,    | 02/01/2026 03:04          | --date-format dd/MM/yyyy hh:mm | no whole date or time
          number or text  | ,    | 2                         |  | 'long', 'string' alike
          records         | json | {'v':1}                   |  | 'A', 'B' alike
          records         | json | {'v':1,'wrap':true}       |  | fits no branch
          bits            | ,    | 1250                      |  | io.debezium.data.Bits
          two scales      | ,    | 1250                      |  | the schema marks it
          marked beside   | ,    | 1250                      |  | decimal beside its type
          small fixed     | ,    | 128                       |  | does not fit 1 bytes
          int16           | ,    | 70000                     |  | 16-bit
          date            | json | 1122026                   | --date-format ddMMyyyy | fits neither
          instant         | ,    | 2026-07-01 12:00 BST      | --date-format yyyy-MM-dd HH:mm z | --time-zone
          instant         | ,    | 2026-01-01 12:00 BST      | --date-format yyyy-MM-dd HH:mm z --time-zone Europe/London | at this time
          date            | ,    | 01/02/99                  | --date-format dd/MM/yy | century
          date            | ,    | 1/2/26                    | --date-format d/M/y | century
          optional decimal | json | {'bytes':'09'}           |  | Avro's own JSON
          optional bytes  | json | {'bytes':'abcd'}          |  | Avro's own JSON
          wide decimal    | ,    | 1.23457E+11               |  | a spreadsheet has rounded
          float           | json | 1e-60                     |  | too small
          instant         | ,    | 01/07/2026 12:00 CET      | --date-format dd/MM/yyyy HH:mm VV | --time-zone
          """)
  void aValueThatDoesNotFitIsNamedByLineAndField(
      String type, String format, String given, String flags, String message) throws IOException {
    assertThat(
            field(type, format, given, flags)
                .exits(2)
                .says(format.equals("json") ? "stdin:1: x: " : "stdin:2: x: ", message)
                .out())
        .isEmpty();
  }

  private Path order(String format) throws IOException {
    return switch (format) {
      case "avsc" ->
          file(
              "o.avsc",
              """
              {'type':'record','name':'O','fields':[{'name':'order_id','type':'string'},{'name':'quantity','type':['null','int']},
              {'name':'address','type':{'type':'record','name':'A','fields':[{'name':'zip','type':'string'}]}}]}\
              """);
      case "proto" ->
          file(
              "o.proto",
              "syntax='proto3'; message O { string order_id=1; optional int32 quantity=2; A"
                  + " address=3; message A { string zip=1; } }");
      default ->
          file(
              "o.json",
              """
              {'type':'object','required':['order_id'],'properties':{'order_id':{'type':'string'},'quantity':{'type':['integer','null']},'address':{'$ref':'#/definitions/a'}},
              'definitions':{'a':{'properties':{'zip':{'type':'string'}}}}}\
              """);
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"avsc", "proto", "json"})
  void theSameRulesServeEveryFormat(String format) throws IOException {
    Path schema = order(format);
    String typed = "{'order_id':'007','quantity':2,'address':{'zip':'05022'}}";
    assertThat(value(convert(schema, "csv", "Order ID,QUANTITY,address.zip\n007,2.0,05022\n")))
        .isEqualTo(typed);
    assertThat(
            value(
                convert(
                    schema, "json", "{'orderId':'007','quantity':2,'address':{'ZIP':'05022'}}")))
        .isEqualTo(typed);
    assertThat(value(convert(schema, "csv", "order_id,quantity,address.zip\no1,,x\n")))
        .isEqualTo(
            "{'order_id':'o1',"
                + (format.equals("proto") ? "" : "'quantity':null,")
                + "'address':{'zip':'x'}}");
    String slip = "order_id,quantiy,address.zip\no1,2,x\no2,3,y\n";
    convert(schema, "csv", slip)
        .exits(2)
        .says("stdin:1: quantiy: ", "if it is 'quantity'", "--drop-unknown");
    assertThat(convert(schema, "csv", slip, "--drop-unknown").exits(0).err())
        .containsOnlyOnce("'quantiy'");
    convert(schema, "json", "{'orderId':'a','ORDER_ID':'b','address':{'zip':''}}")
        .exits(2)
        .says("order_id: it is given twice");
    convert(schema, "json", "{'order_id':'a','address':{'zip':[]}}")
        .exits(2)
        .says("address.zip: it is an array");
  }

  @Test
  void anAbsentFieldTakesItsDefaultOrElseNull() throws IOException {
    Path avro =
        file(
            "d.avsc",
            "{'type':'record','name':'O','fields':[{'name':'n','type':'int','default':7},{'name':'note','type':['string','null']},{'name':'id','type':'int'}]}");
    assertThat(value(convert(avro, "json", "{'id':1}"))).isEqualTo("{'n':7,'note':null,'id':1}");
    assertThat(value(convert(avro, "csv", "id,n\n1,\n"))).isEqualTo("{'n':7,'note':null,'id':1}");
    convert(avro, "json", "{}").exits(2).says("id: it is missing");
    Path json =
        file(
            "d.json",
            "{'required':['note'],'properties':{'n':{'type':'integer','default':7},'note':{'type':['string','null']},'more':{'type':'string'}}}");
    assertThat(value(convert(json, "json", "{}"))).isEqualTo("{'n':7,'note':null}");
  }

  @Test
  void underJsonSchemaJsonKeepsItsTypesAndIsValidated() throws IOException {
    Path schema =
        file(
            "v.json",
            "{'$schema':'https://example.com/unknown','properties':{'n':{'type':'number','minimum':1,'multipleOf':0.01},'at':{'type':'string','format':'date-time'}}}");
    String exact = "{'at':'2026-01-02T03:04:05+02:00','n':19.90}";
    assertThat(value(convert(schema, "json", exact))).isEqualTo(exact);
    convert(schema, "json", "{'n':'2'}").exits(2).says("n: '2' is a string");
    convert(schema, "csv", "n\n0.5\n").exits(2).says("stdin:2: n: ", "minimum");
  }

  @Test
  void protobufKeepsUnsetApartFromZeroAndNeverDropsAMemberOfAOneof() throws IOException {
    Path schema =
        file(
            "p.proto",
            "syntax='proto3'; message O { int32 n=1; oneof pay { string card=2; string iban=3; }"
                + " }");
    assertThat(value(convert(schema, "json", "{'card':null,'iban':''}")))
        .isEqualTo("{'n':0,'iban':''}");
    convert(schema, "json", "{'n':null}").exits(2).says("n: it is null");
    convert(schema, "json", "{'card':'a','iban':'b'}").exits(2).says("iban: ", "oneof pay");
  }

  @Test
  void aStringSchemaTakesTheTextItself() throws IOException {
    assertThat(
            Invoked.run("--order", "a={\"b\"", "--dry-run", "--schema", file("s.avsc", "'string'"))
                .exits(0)
                .out())
        .isEqualTo("a\t{\"b\"\n");
  }

  @Test
  void filesInTheFolderMayBeReferredTo() throws IOException {
    file("shop/v1/address.proto", "syntax='proto3'; package shop.v1; message A { string zip=1; }");
    file(
        "avro/address.avsc",
        "{'type':'record','name':'A','namespace':'shop','fields':[{'name':'zip','type':'string'}]}");
    file("json/parts/address.json", "{'properties':{'zip':{'$ref':'zip.json'}}}");
    file("json/parts/zip.json", "{'type':'string','minLength':5}");
    for (Path schema :
        List.of(
            file(
                "shop/v1/order.proto",
                "syntax='proto3'; package shop.v1; import 'shop/v1/address.proto'; import"
                    + " 'confluent/meta.proto'; message O { A to=1"
                    + " [(confluent.field_meta).doc='x']; }"),
            file(
                "avro/order.avsc",
                "{'type':'record','name':'O','namespace':'shop','fields':[{'name':'to','type':'A'}]}"),
            file(
                "json/order.json",
                "{'$id':'https://example.com/order.json','properties':{'to':{'$ref':'parts/address.json'}}}"))) {
      assertThat(value(convert(schema, "csv", "to.zip\n05022\n")))
          .isEqualTo("{'to':{'zip':'05022'}}");
    }
    convert(folder.resolve("json/order.json"), "csv", "to.zip\n1\n").exits(2).says("to.zip: ");
  }

  @Test
  void nothingOutsideTheFolderIsReadOrFetched() throws IOException {
    Path outside = file("outside.json", "{}");
    file("outside.proto", "syntax='proto3';");
    file("in/any.txt", "");
    Files.createSymbolicLink(folder.resolve("in/link.json"), outside);
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      for (Object ref :
          List.of(
              "../outside.json",
              outside,
              outside.toUri(),
              "link.json",
              "classpath:simplelogger.properties",
              "http://127.0.0.1:" + server.getLocalPort() + "/a.json")) {
        convert(file("in/o.json", "{'properties':{'a':{'$ref':'" + ref + "'}}}"), "json", "{'a':1}")
            .exits(2)
            .says("is never fetched");
      }
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
    convert(
            file("in/o.proto", "syntax='proto3'; import '../outside.proto'; message O {}"),
            "json",
            "{}")
        .exits(2)
        .says("../outside.proto");
  }

  @Test
  void circlesEnd() throws IOException {
    file("b.proto", "syntax='proto3'; import 'a.proto';");
    convert(file("a.proto", "syntax='proto3'; import 'b.proto'; message O {}"), "json", "{}")
        .exits(2)
        .says("imports itself");
    convert(file("loop.json", "{'$ref':'#'}"), "json", "{}").exits(2).says("refers to itself");
    String tree = "{'n':1,'next':{'n':2}}";
    assertThat(
            value(
                convert(
                    file(
                        "tree.json", "{'properties':{'n':{'type':'integer'},'next':{'$ref':'#'}}}"),
                    "json",
                    tree)))
        .isEqualTo(tree);
  }

  @Test
  void unionsInsideEachOtherDoNotMultiplyTheWork() throws IOException {
    Path schema =
        file(
            "u.avsc",
            """
            {'type':'record','name':'A','fields':[{'name':'next','type':['null','A',
            {'type':'record','name':'B','fields':[{'name':'next','type':['null','A','B']},{'name':'b','type':'int'}]}]},{'name':'a','type':'int'}]}\
            """);
    String order = "{'next':".repeat(60) + "null" + ",'a':1}".repeat(60);
    assertThat(value(convert(schema, "json", order))).isEqualTo(order);
  }

  @ParameterizedTest
  @ValueSource(strings = {"avsc", "proto", "json"})
  void anOrderMayNestAHundredLevelsDeep(String format) throws IOException {
    Path schema =
        file(
            "deep." + format,
            Map.of(
                    "avsc",
                        "{'type':'record','name':'A','fields':[{'name':'next','type':['null','A']}]}",
                    "proto", "syntax='proto3'; message A { A next=1; }",
                    "json", "{}")
                .get(format));
    IntFunction<String> nested = depth -> "{'next':".repeat(depth) + "null" + "}".repeat(depth);
    assertThat(value(convert(schema, "json", nested.apply(100)))).startsWith("{'next':".repeat(99));
    for (int depth : List.of(101, 990)) {
      convert(schema, "json", nested.apply(depth))
          .exits(2)
          .says("stdin:1: ", "limit of 100 levels");
    }
  }

  @Test
  void aDryRunOfAFileIsFramedAsARealRunIs() throws IOException {
    assertThat(
            value(
                convert(
                    avro("int"),
                    "json",
                    "{'id':'a','x':1}",
                    "--registry",
                    "http://" + Ports.address(Ports.free()),
                    "-X",
                    "value.serializer=io.confluent.kafka.serializers.KafkaAvroSerializer")))
        .isEqualTo("{'id':'a','x':1}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          events      | {'id':1,'qty':2.5} | x.qty: '2.5' is not a whole number
          deep events | {'d':{'qty':2.5}}  | d.qty: it is a field of another branch
          pay         | {'Card':{'no':1},'trace':2} | Card: it names a branch
          pay         | {'Bank':{'no':1}}  | no field of any branch
          optional record | {'old.Addr':{'zip':2}} | it names a branch
          """)
  void whatAnotherBranchKnowsIsNeverDropped(String type, String given, String message)
      throws IOException {
    field(type, "json", given, "--drop-unknown").exits(2).says(message);
  }

  @Test
  void aTableHoldsTheRecordsOfAUnionSideBySide() throws IOException {
    Path schema = file("events.avro", AVRO.get("events"));
    assertThat(value(convert(schema, "csv", "id,qty\n1,2\n3,\n")))
        .isEqualTo("{'id':1,'qty':2}\n\t{'id':3}");
    convert(schema, "csv", "id,qty,junk\n1,2,\n")
        .exits(2)
        .says("junk: the schema has no such field");
  }

  @Test
  void aHeaderThatDoesNotFitGivesALineForEachColumnAndField() throws IOException {
    assertThat(
            convert(order("avsc"), "csv", "ordr_id,colour,address.town\n" + "a,b,c\n".repeat(50))
                .exits(2)
                .says(
                    "stdin:1: ordr_id: ",
                    "stdin:1: colour: ",
                    "stdin:1: address.town: ",
                    "stdin:1: order_id: it is missing",
                    "stdin:1: address.zip: it is missing")
                .err())
        .containsOnlyOnce("ordr_id");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "0.00"})
  void aDecimalsDefaultThatIsNoNumbersBytesIsRefused(String given) throws IOException {
    convert(
            file(
                "d.avsc",
                "{'type':'record','name':'O','fields':[{'name':'x','default':'"
                    + given
                    + "','type':"
                    + AVRO.get("decimal")
                    + "}]}"),
            "json",
            "{}")
        .exits(2)
        .says("x: it is missing, and its default");
  }

  @Test
  void aKeyRecordTakesTheLastStepOfAColumnsName() throws IOException {
    Path key =
        file("key.json", "{'type':'record','name':'K','fields':[{'name':'id','type':'int'}]}");
    assertThat(
            value(
                Invoked.pipe(
                    "after.id\n7\n",
                    "-",
                    "--format",
                    "csv",
                    "--key-field",
                    "after.id",
                    "--key-schema",
                    key,
                    "--dry-run")))
        .startsWith("{'id':7}\t");
  }

  @Test
  void brokenJsonIsNotTakenForText() throws IOException {
    Invoked.run(
            "--order", "a={\"b\":", "--dry-run", "--schema", file("s.avsc", "['null','string']"))
        .exits(2)
        .says("is not valid JSON");
  }
}
