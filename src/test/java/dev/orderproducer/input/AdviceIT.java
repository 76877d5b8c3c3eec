package dev.orderproducer.input;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Inputs that would be misread are refused, and whoever follows the advice gets the right data. */
class AdviceIT {
  @TempDir Path folder;
  private final String topic = KAFKA.topic();

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace('`', '"'));
  }

  private Ended send(Object... args) {
    return Invoked.run(KAFKA.flags(topic), args);
  }

  /** Runs one of the jq commands that a refusal has printed, and returns the file that it makes. */
  private Path follow(Ended refusal, int which, Path input) throws Exception {
    String filter =
        Pattern.compile("jq -c (?:'([^']+)'|(\\S+))")
            .matcher(refusal.exits(2).err())
            .results()
            .map(found -> found.group(1) != null ? found.group(1) : found.group(2))
            .toList()
            .get(which);
    Path output = Files.createTempFile(folder, "followed", ".jsonl");
    Process jq =
        new ProcessBuilder("jq", "-c", filter, input.toString())
            .redirectOutput(output.toFile())
            .start();
    assertThat(jq.waitFor(1, TimeUnit.MINUTES)).isTrue();
    assertThat(jq.exitValue()).isZero();
    return output;
  }

  private List<String> keys() {
    return KAFKA.records(topic).stream().map(record -> Kafka.text(record.key())).toList();
  }

  private List<String> valuesInBase64() {
    return KAFKA.records(topic).stream()
        .map(
            record ->
                record.value() == null
                    ? "null"
                    : Base64.getEncoder().encodeToString(record.value()))
        .toList();
  }

  @Test
  void aFeedsSecondFileIsNotReadByTheFirstOnesMark() throws IOException {
    List<Object> feed =
        List.of(
            "--key-field",
            "id",
            "--load-id",
            topic,
            "--per-file",
            "--schema",
            file("n.json", "{`properties`:{`id`:{`type`:`string`},`n`:{`type`:`number`}}}"));
    Path second = file("b.tsv", "id\tn\nb\t1.250\n");

    send(feed, file("a.tsv", "id\tn\na\t19,90\n")).commits();
    send(feed, second).exits(2).says("--decimal-mark comma if it is 1250");
    send(feed, second, "--decimal-mark", "comma").commits();

    assertThat(KAFKA.committed(topic))
        .containsExactly("a={\"id\":\"a\",\"n\":19.90}", "b={\"id\":\"b\",\"n\":1250}");
  }

  @Test
  void aFeedSkipsNoFooterThatMayBeAnOrder() throws IOException {
    List<Object> feed = List.of("--key-field", "id", "--load-id", topic, "--per-file");
    Path without = file("b.csv", "id,n\nB1,1\nB2,2\n");
    Path unknown = file("c.csv", "id,n\nC1,1\nRecords: 1,1\nPage 1,1\n");
    Path apart = file("d.csv", "id,n\nD1,1\nD2,1\n\nChecked by,me\nEnd\n");

    send(feed, file("a.csv", "id,n\nA1,1\nTotal,1\n"), "--skip-footer", "1").commits();
    send(feed, without, "--skip-footer", "1")
        .exits(2)
        .says("b.csv:3: --skip-footer would drop this row", "alone with --skip-footer 0");
    send(feed, without, "--skip-footer", "0").commits();
    send(feed, unknown, "--skip-footer", "2")
        .exits(2)
        .says("give --footer Records: --footer Page instead");
    send(feed, unknown, "--footer", "Records:", "--footer", "Page").commits();
    send(feed, apart).exits(2).says("give --footer 'Checked by'");
    send(feed, apart, "--footer", "Checked by").commits();

    assertThat(keys()).containsExactly("A1", "B1", "B2", "C1", "D1", "D2");
  }

  @Test
  void aFeedIsNotAdvisedToSkipADamagedOrder() throws IOException {
    List<Object> feed = List.of("--key-field", "id", "--load-id", topic, "--per-file");
    Path cut = file("a.csv", "id,item,n\n1,apple,1\n2,mango\n");

    send(feed, cut, "--skip-footer", "1").exits(2).says("would drop this row");
    assertThat(send(feed, cut).exits(2).err())
        .contains("check that the export is complete")
        .doesNotContain("--skip-footer");
  }

  /** The bytes are those that iconv gives for these characters under these names. */
  @ParameterizedTest
  @CsvSource({
    "cp932, windows-31j, 8160, ～",
    "CP949, windows-949, 8141, 갂",
    "950, windows-950, a3e1, €",
    "cp874, windows-874, 80, €"
  })
  void aNameOfTwoCharacterSetsIsRefused(String name, String ofWindows, String hex, String text)
      throws IOException {
    Path file = Files.write(folder.resolve("a.txt"), HexFormat.of().parseHex(hex + "0a"));

    send(file, "--encoding", name).exits(2).says("give " + ofWindows, "x-IBM");
    send(file, "--encoding", ofWindows).commits();

    assertThat(Kafka.text(KAFKA.records(topic).get(0).value())).isEqualTo(text);
  }

  @Test
  void trimTakesTabsOffToo() throws IOException {
    send(file("a.csv", "id,n\n123\t,1\n\t 456,2\n"), "--key-field", "id", "--trim").commits();

    assertThat(keys()).containsExactly("123", "456");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\n  `id`: 1\n}\n", "\r\n[\r\n  {`id`:1}\r\n]", "[{\n  `id`: 1\n}]\n"})
  void prettyJsonIsNotTakenForLines(String text) throws IOException {
    Path file = file("a.txt", text);

    send(file).exits(2).says("--format json", "--format lines");
    send(file, "--format", "json", "--key-field", "id").commits();

    assertThat(KAFKA.committed(topic)).containsExactly("1={\"id\":1}");
    assertThat(Invoked.run(file, "--format", "lines", "--dry-run").exits(0).lines()).hasSize(3);
  }

  @Test
  void jsonThatGoesOnBelowItsFirstFieldIsNotTakenForLines() throws IOException {
    send(file("a.txt", "[{`id`:1},\n {`id`:2}]\n")).exits(2).says("--format json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"value", "Value"})
  void unmarkedBase64NeedsOneOfItsReadings(String field) throws Exception {
    String ours =
"""
{`partition`:0,`offset`:0,`key`:`a`,`value`:`AAAAAAECgP4=`}
{`partition`:0,`offset`:1,`key`:`b`,`value`:null}
""";
    Path dump =
        file(
            "dump.json",
            ours.replace("partition", "Partition")
                .replace("offset", "Offset")
                .replace("value", field));
    String asText = Base64.getEncoder().encodeToString("AAAAAAECgP4=".getBytes(UTF_8));

    Ended refusal =
        send(dump, "--format", "envelope", "--rejects", folder.resolve("rejects.jsonl"));
    send(follow(refusal, 0, dump), "--format", "envelope").commits();
    send(follow(refusal, 1, dump), "--format", "envelope", "--schema", "none").commits();
    send(file("ours.json", ours), "--format", "envelope", "--schema", "none").commits();

    assertThat(valuesInBase64())
        .containsExactly("AAAAAAECgP4=", "null", asText, "null", asText, "null");
  }

  @Test
  void anEditedDecodedFieldIsNotIgnored() throws Exception {
    String avro =
        "{`type`:`record`,`name`:`R`,`fields`:[{`name`:`n`,`type`:`int`},{`name`:`x`,`type`:`double`}]}";
    REGISTRY.register(topic + "-value", "AVRO", avro.replace('`', '"'));
    List<Object> restore = List.of("--format", "envelope", REGISTRY.flags());
    send(file("a.csv", "n,x\n1,2\n"), "--no-key", REGISTRY.flags()).commits();
    String dump =
        Invoked.run("consume", KAFKA.flags(topic), REGISTRY.flags(), "-o", "json").exits(0).out();
    Path edited = file("edited.json", dump.replace("\"n\":1", "\"n\":5"));
    assertThat(dump).contains("{\"n\":1,\"x\":2.0}");

    send(file("respelled.json", dump.replace("{\"n\":1,\"x\":2.0}", "{`x`:2,`n`:1}")), restore)
        .commits();
    send(file("retyped.json", dump.replace("\"n\":1", "`n`:`5`")), restore).exits(2);
    Ended refusal =
        send(edited, restore)
            .says("edited.json:1: the value's bytes do not decode to its value_decoded");
    send(follow(refusal, 0, edited), restore).commits();
    send(follow(refusal, 1, edited), restore).commits();

    assertThat(KAFKA.records(topic))
        .map(record -> record.value()[5] / 2)
        .containsExactly(1, 1, 5, 1);
  }

  @Test
  void aDumpWithoutFingerprintsMayHaveConnectsTypesAsTheyAreStored() throws IOException {
    String avro =
        "{`type`:`record`,`name`:`R`,`fields`:[{`name`:`n`,`type`:`int`},{`name`:`day`,`type`:{`type`:`int`,`connect.name`:`io.debezium.time.Date`}}]}";
    int id = REGISTRY.register(topic + "-value", "AVRO", avro.replace('`', '"'));
    String bytes =
        Base64.getEncoder()
            .encodeToString(
                ByteBuffer.allocate(7).put((byte) 0).putInt(id).put(new byte[] {2, 6}).array());
    String dump = "{`offset`:0,`value_base64`:`" + bytes + "`,`value_decoded`:{`n`:%s,`day`:3}}";

    send(file("a.json", dump.formatted(2)), "--format", "envelope", REGISTRY.flags()).exits(2);
    send(file("a.json", dump.formatted(1)), "--format", "envelope", REGISTRY.flags())
        .commits()
        .says("not compared");

    assertThat(valuesInBase64()).containsExactly(bytes);
  }

  @Test
  void connectsWrapperIsNamed() throws Exception {
    Path wrapped = file("a.jsonl", "{`schema`:{`fields`:[{`field`:`id`}]},`payload`:{`id`:1}}\n");

    send(
            wrapped,
            "--key-field",
            "/payload/id",
            "--drop-unknown",
            "--schema",
            file("s.json", "{`properties`:{`id`:{`type`:`integer`}}}"))
        .exits(2)
        .says("none of its fields");
    send(
            follow(send(wrapped, "--key-field", "id").says("Kafka Connect's wrapper"), 0, wrapped),
            "--key-field",
            "id")
        .commits();

    assertThat(KAFKA.committed(topic)).containsExactly("1={\"id\":1}");
  }

  @Test
  void aHeaderBelowManyNotesIsNamed() throws IOException {
    Path table = file("a.csv", "note 1\n".repeat(14) + "id;n\n1;2\n");

    send(table, "--key-field", "id").exits(2).says("a.csv:15:", "--skip-lines 14");
    send(table, "--key-field", "id", "--skip-lines", "14").commits();

    assertThat(KAFKA.committed(topic)).containsExactly("1={\"id\":\"1\",\"n\":\"2\"}");
  }

  @Test
  void rowsThatEndInASeparatorLoadWithoutAnEdit() throws IOException {
    Path table = file("a.csv", "Title\nid;n\n1;2;\n");

    send(table, "--key-field", "id")
        .exits(2)
        .says("ends in a separator", "give --columns id,n, --skip-lines 2");
    send(table, "--key-field", "id", "--columns", "id,n,", "--skip-lines", "2").commits();

    assertThat(KAFKA.committed(topic)).containsExactly("1={\"id\":\"1\",\"n\":\"2\"}");
  }

  @Test
  void anEnvelopesProtobufKeyNeedsItsMessageAlone() throws IOException {
    String key = "syntax = `proto3`; message Key { int32 shop = 1; int32 id = 2; }";
    List<Object> run =
        List.of(
            file("a.json", "{`key`:{`shop`:1,`id`:2},`value`:`x`}"),
            "--format",
            "envelope",
            REGISTRY.flags(),
            "--schema",
            "none",
            "--register-schema",
            "--key-schema");

    assertThat(
            send(run, file("all.proto", key + " message Note { string text = 1; }"))
                .exits(2)
                .says("a file of the key's message alone")
                .err())
        .doesNotContain("rename");
    send(run, file("key.proto", key)).commits();

    assertThat(KAFKA.records(topic).get(0).key()).endsWith(0, 8, 1, 16, 2);
  }

  @Test
  void aKeyOfTwoTypesKeepsItsOwnInAnEnvelope() throws Exception {
    Path objects = file("a.jsonl", "{`id`:7}\n{`id`:`8`}\n");
    Path schema = file("key.json", "{`type`:[`string`,`integer`]}");

    send(
            follow(send(objects, "--key-field", "id", "--key-schema", schema), 0, objects),
            "--format",
            "envelope",
            "--key-schema",
            schema)
        .commits();

    assertThat(KAFKA.committed(topic)).containsExactly("7={\"id\":7}", "\"8\"={\"id\":\"8\"}");
  }
}
