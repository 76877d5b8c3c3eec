package dev.orderproducer.input.csv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.SchemaFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From rows to orders. Single quotes stand for double ones, and a slash for a line end. */
class ShapingTest {
  @TempDir Path folder;

  private static Ended run(String rows, String flags, Object... more) {
    return Invoked.pipe(
        rows.replace('\'', '"').replace('/', '\n') + "\n",
        "-",
        "--format",
        "csv",
        "--dry-run",
        "--key-field",
        flags.split(" "),
        more);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          Title/No,Ref,x/1,a,b  | id --rename no=id --rename x=                   | {'id':'1','Ref':'a'}
          a,b/1,2               | a --rename a=b --rename b=a                     | {'b':'1','a':'2'}
          id,n,/1,2             | id --set shop=eu=1 --set none=- --null -        | {'id':'1','n':'2','shop':'eu=1','none':null}
          id,a,b,c/1,NULL,'NULL',null | id --null NULL                            | {'id':'1','a':null,'b':'NULL','c':'null'}
          id,a,b/1,,''          | id --null=                                      | {'id':'1','a':null,'b':''}
          id,x,to/1,a,Rome/1,a,/2,b, | id --group-into lines=X                    | {'id':'1','to':'Rome','lines':[{'x':'a'},{'x':'a'}]} {'id':'2','to':'','lines':[{'x':'b'}]}
          """)
  void rowsAreShaped(String rows, String flags, String orders) {
    assertThat(
            run(rows, flags).exits(0).lines().stream()
                .map(line -> line.split("\t", -1)[1].replace('"', '\''))
                .collect(joining(" ")))
        .isEqualTo(orders);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          id,n/1,2              | id --rename m=x              | stdin:1: no column 'm'; give --rename one of
          id,n/1,2              | id --set n=3                 | 'n' is repeated
          id,n/1,2              | id --rename id=no            | its new name, 'no'
          id,n/1,2              | id --group-into id=n         | as no other column is called
          id,n/1,a/2,b/1,c      | id --group-into l=n          | stdin:4: the key '1' has had its rows at stdin:2; sort
          id,n/1,a/,b/2,c       | id --group-into l=n          | stdin:3: the key 'id' is empty
          id,n/1,a/-,b/2,c      | id --group-into l=n --null - | stdin:3: the key 'id' is null
          n,id/a,1/b,c,1/d,2    | id --group-into l=n          | its order is unknown
          id,n/1,a/b/2,c        | id --group-into l=n          | stdin:3: the row has 1 cell
          id,n/1,2/Total,2      | id --group-into l=n          | --skip-footer 1
          id,n,q/1,a,1/b,2/2,c,1 | id --group-into l=n,q       | its order is unknown
          id,n,q/1,a,1/Total,NULL,1 | id --null NULL           | --skip-footer 1
          id,n/1,2/3,4//5,6/Total,12 | id                      | only on line 6, give --skip-footer 1
          id,n/1,2              | id --group-into l=n --group-into m=n | --group-into should be specified only once
          id,n/1,2              | id --group-into l=n --load-id a --growing | not both
          """)
  void theseRefuseTheRunEvenWithRejects(String rows, String flags, String message) {
    assertThat(run(rows, flags, "--rejects", folder.resolve("r")).exits(2).says(message).out())
        .isEmpty();
  }

  @Test
  void aBadRowMakesItsWholeOrderBad() {
    String rows = "id,n,to/1,a,Rome/1,b,Oslo/2,a,/2,b,,extra/2,c,/3,a,";
    run(rows, "id --group-into l=n")
        .exits(2)
        .says(
            "stdin:2: to is 'Rome' on line 2 and 'Oslo' on line 3",
            "stdin:4: on line 5, the row has 4 cells");
    assertThat(
            run(rows, "id --group-into l=n --expect 3", "--rejects", folder.resolve("r"))
                .exits(0)
                .lines())
        .singleElement()
        .asString()
        .startsWith("3\t");
  }

  @Test
  void aKeyThatReturnsInALaterFileIsFoundAmongMany() throws IOException {
    Path first =
        Files.writeString(
            folder.resolve("a.csv"),
            IntStream.range(0, 50_000)
                .mapToObj(i -> i + ",x\n")
                .collect(joining("", "id,n\n", "")));
    run("id,n/new,x/31337,x", "id --group-into l=n", first)
        .exits(2)
        .says("a.csv:31339: the key '31337' has had its rows at stdin:3", "Found 1 problem");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          o.avsc  | {'type':'record','name':'O','fields':[{'name':'id','type':'int'},{'name':'lines','type':{'type':'array','items':{'type':'record','name':'L','fields':[{'name':'qty','type':'int'},{'name':'note','type':['null','string']}]}}}]}
          o.json  | {'properties':{'id':{'type':'integer'},'lines':{'type':'array','items':{'properties':{'qty':{'type':'integer'},'note':{'type':['null','string']}}}}}}
          o.proto | syntax='proto3'; message O { int32 id=1; repeated L lines=2; message L { int32 qty=1; optional string note=2; } }
          """)
  void itemsAreCellsUnderEverySchemaAndMessagesNameTheFlags(String name, String text)
      throws IOException {
    List<Object> schema = List.of("--schema", new SchemaFiles(folder).file(name, text));
    assertThat(
            run(
                    "id,qty,note/1,2.0,007/1,3,NULL",
                    "id --null NULL --group-into lines=qty,note",
                    schema)
                .exits(0)
                .out()
                .replace('"', '\'')
                .replace(",'note':null", ""))
        .isEqualTo("1\t{'id':1,'lines':[{'qty':2,'note':'007'},{'qty':3}]}\n");
    run("id,qty/1,1.234", "id --group-into lines=qty", schema)
        .exits(2)
        .says("stdin:2: lines[0].qty: ", "--decimal-mark comma if it is 1234");
    run("id,qty/1,1", "id", schema).exits(2).says("--group-into lines=");
    run("id,qty,nte/1,1,", "id --group-into lines=qty,nte", schema)
        .exits(2)
        .says("--rename OLD=NEW", "nte: ", "if it is 'note'");
    run("id,qty,note/1,1,a", "id --drop-unknown --group-into lines=qty", schema)
        .exits(2)
        .says("note is a field of the items of lines; add it to --group-into");
    run("id,qty/1,1", "id --drop-unknown --group-into items=qty", schema)
        .exits(2)
        .says("no list items", "--group-into lines=");
    run("id,n/1,1", "id --drop-unknown --group-into lines=n", schema)
        .exits(2)
        .says("no column of --group-into");
  }

  @Test
  void aShortRowIsSetAsideWithTheNeighbourThatHasItsKey() {
    for (String rows : List.of("2,c,1/2,d", "2,d/2,c,1")) {
      Ended ended =
          run("id,n,q/1,a,1/" + rows, "id --group-into l=n,q", "--rejects", folder.resolve("r"))
              .exits(0);
      assertThat(ended.lines()).singleElement().asString().startsWith("1\t");
      assertThat(ended.err()).doesNotContain("--skip-footer");
    }
  }

  @Test
  void twoSpellingsOfATypedKeyAreNotTwoOrders() throws IOException {
    run(
            "id,n/7,a/07,b",
            "id --group-into l=n",
            "--key-schema",
            new SchemaFiles(folder).file("k.avsc", "'int'"))
        .exits(2)
        .says("stdin:3: under its schema, the key is the same as at stdin:2");
  }

  @Test
  void noInputEscapesTheShaping() throws IOException {
    Invoked.run(
            Files.writeString(folder.resolve("a.csv"), "id,card\n1,4111\n"),
            Files.writeString(folder.resolve("b.jsonl"), "{\"id\":2,\"card\":4222}\n"),
            "--dry-run",
            "--key-field",
            "id",
            "--rename",
            "card=")
        .exits(2)
        .says("not CSV");
  }
}
