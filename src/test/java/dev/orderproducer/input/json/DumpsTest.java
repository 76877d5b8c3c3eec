package dev.orderproducer.input.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** JSON as APIs, databases and other Kafka tools export it. Single quotes stand for double ones. */
class DumpsTest {
  @TempDir Path folder;

  private static Ended as(String format, String text, Object... flags) {
    return Invoked.pipe(text.replace('\'', '"'), "-", "--format", format, "--dry-run", flags);
  }

  @Test
  void aPageOfOrdersIsNotSentAsOne() {
    String page = "{'orders':[{'id':1},{'id':2}]}";
    for (List<String> flags :
        List.of(List.<String>of(), List.of("--no-key"), List.of("--key-field", "id"))) {
      assertThat(as("json", page, flags).exits(2).says("jq -c '.orders[]'").err())
          .doesNotContain("--no-key");
    }
    as("json", "{'next':null,'data':{'all orders':[{'id':1}]}}")
        .exits(2)
        .says("jq -c '.data.\"all orders\"[]'");
    assertThat(as("json", "{'id':1,'lines':[{'n':1}]}", "--no-key").exits(0).lines()).hasSize(1);
  }

  @Test
  void aKeyInsideAnObjectIsOfferedAsAPointer() {
    String order = "{'_id':{'$oid':'aa01'}}";
    as("json", order, "--key-field", "_id").exits(2).says("(the fields are '/_id/$oid')");
    assertThat(as("json", order, "--key-field", "/_id/$oid").exits(0).out()).startsWith("aa01\t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'Partition':0,'Offset':0,'Key':'o1','Value':'mug'}",
        "{'topic':'old','partition':0,'offset':0,'timestamp':'2026-01-02T03:04:05.006+02:00','key':'o1','payload':'mug'}",
        "{'partition':0,'offset':0,'key':'o1','payload':'mug','headers':[{'Key':'a','Value':'1'}]}"
      })
  void otherToolsDumpsLoadAsEnvelopesAndNeverAsOrders(String dump) {
    as("json", dump, "--no-key").exits(2).says("--format envelope");
    assertThat(as("envelope", dump, "-t", "new").exits(0).lines()).containsExactly("o1\tmug");
  }

  @Test
  void aTimestampInRfc3339IsKept() {
    assertThat(
            as(
                    "envelope",
                    "{'value':1,'Timestamp':'1970-01-01T02:00:01.5+02:00'}",
                    "--preserve",
                    "timestamp",
                    "-o",
                    "json")
                .exits(0)
                .json()
                .get("timestamp")
                .asLong())
        .isEqualTo(1500);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'Value':'{}','ValueSchemaId':7                             | 'ValueSchemaId'
          'Value':'a\\ufffdb'                                        | the value holds U+FFFD
          'payload':'v','headers':[{'Key':'dHJhY2U=','Value':'MQ=='}] | the header 'dHJhY2U='
          'payload':'v','timestamp':'2026-01-02T03:04:05.0001Z'      | finer than a millisecond
          'payload':'v','timestamp':'2026-01-02 03:04'               | with a zone
          """)
  void whatCannotBeRestoredExactlyIsRefusedByName(String fields, String message) {
    as(
            "envelope",
            "{'partition':0,'offset':0," + fields + "}",
            "-t",
            "new",
            "--preserve",
            "timestamp")
        .exits(2)
        .says(message);
  }

  @Test
  void envelopesWithoutAnOffsetAreOfferedTheirFormatFirst() {
    assertThat(as("json", "{'key':'o1','value':'mug'}").exits(2).err())
        .containsSubsequence("--format envelope", "--key-field");
  }

  @Test
  void aKcatDumpOfBinaryIsNeverRecoded() throws IOException {
    Path dump =
        Files.write(
            folder.resolve("dump.json"),
            "{\"topic\":\"t\",\"partition\":0,\"offset\":0,\"tstype\":\"create\",\"ts\":5,\"broker\":1,\"key\":null,\"payload\":\"\u00ff\"}\n"
                .getBytes(ISO_8859_1));
    for (List<String> flags : List.of(List.<String>of(), List.of("--encoding", "ISO-8859-1"))) {
      assertThat(
              Invoked.run(dump, "--format", "envelope", "-t", "new", "--dry-run", flags)
                  .exits(2)
                  .says("kcat cannot dump binary", "consume -o json")
                  .err())
          .doesNotContain("--encoding");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aBrokenLineDoesNotStopTheCheck(String lineEnd) {
    String text =
        String.join(
            lineEnd,
            "{'id':1,'n':",
            "{'id':2}",
            "oops",
            "{'id':4},",
            "",
            "{'id':'cut",
            "{'n':7}",
            "{'id':8,,}",
            "{'id':9,",
            "");
    Ended run =
        Invoked.pipe(
                text.replace('\'', '"'), "-", "--format", "json", "--key-field", "id", "-o", "json")
            .exits(2);
    assertThat(run.json().get("problems").findValuesAsText("line"))
        .containsExactly("1", "3", "4", "6", "7", "8", "9");
    assertThat(run.json().get("orders").asInt()).isEqualTo(1);
    assertThat(run.json().get("checkComplete").asBoolean()).isTrue();
  }

  @Test
  void theObjectsInsideABrokenPrettyOneAreNoOrders() {
    Ended run =
        Invoked.pipe(
                "{\n\"id\":1,,\n\"lines\":[\n{\"id\":2}\n]}\n",
                "-",
                "--format",
                "json",
                "--key-field",
                "id",
                "-o",
                "json")
            .exits(2)
            .says("the rest was not checked");
    assertThat(run.json().get("orders").asInt()).isZero();
  }
}
