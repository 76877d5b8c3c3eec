package dev.orderproducer.input.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  @TempDir Path folder;

  private Path file(String name, byte[] bytes) throws IOException {
    return Files.write(folder.resolve(name), bytes);
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(UTF_8));
    }
    return packed.toByteArray();
  }

  @Test
  void anotherEncodingIsRefusedByLineAndExactWithTheFlag() throws IOException {
    Path file =
        file(
            "a.csv", ("id,n\r\n" + "1,x\r\n".repeat(11) + "2,café €\r\n").getBytes("windows-1252"));
    Invoked.run(file, "--no-key", "--dry-run").exits(2).says("a.csv:13: ", "--encoding");
    assertThat(Invoked.run(file, "--no-key", "--dry-run", "--encoding", "windows-1252").lines())
        .endsWith("\t{\"id\":\"2\",\"n\":\"café €\"}");
  }

  @Test
  void aByteThatTheNamedEncodingLacksIsRefused() throws IOException {
    Invoked.run(
            file("a.txt", new byte[] {'a', '\n', (byte) 0x81}),
            "--dry-run",
            "--encoding",
            "windows-1252")
        .exits(2)
        .says("a.txt:2: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void aByteOrderMarkNamesTheEncoding(String encoding) throws IOException {
    Path file = file("a.txt", "\uFEFFcafé 😀\nb\n".getBytes(encoding));
    assertThat(Invoked.run(file, "--dry-run").exits(0).lines()).containsExactly("\tcafé 😀", "\tb");
    String family = encoding.replaceFirst("[LB]E", "");
    assertThat(Invoked.run(file, "--dry-run", "--encoding", family).exits(0).lines()).hasSize(2);
    Invoked.run(file, "--dry-run", "--encoding", "windows-1252")
        .exits(2)
        .says("marked as " + encoding);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
  void utf16WithoutAMarkNeedsTheFlag(String encoding) throws IOException {
    List<String> lines = IntStream.range(0, 9000).mapToObj(i -> "order " + i).toList();
    Path ascii = file("a.txt", String.join("\n", lines).getBytes(encoding));
    Invoked.run(ascii, "--dry-run").exits(2).says("--encoding");
    Path emoji = file("b.txt", String.join("😀\n", lines).getBytes(encoding));
    assertThat(Invoked.run(emoji, "--dry-run", "--encoding", encoding).out())
        .isEqualTo("\t" + String.join("😀\n\t", lines) + "\n");
  }

  @Test
  void packedDataUnderAnotherNameIsNotBlamedOnTheEncoding() throws IOException {
    Invoked.run(file("a.csv", gzip("id\n1\n")), "--no-key", "--dry-run").exits(2).says("gzip data");
    Invoked.run(file("b.csv", new byte[] {'P', 'K', 3, 4, -1}), "--no-key", "--dry-run")
        .exits(2)
        .says("save the sheet as CSV");
  }

  @Test
  void aFileMarkedAsUtf8IsNotReadAsAnother() {
    Invoked.pipe("\uFEFFé", "-", "--dry-run", "--encoding", "ISO-8859-1")
        .exits(2)
        .says("marked as UTF-8");
  }

  @Test
  void gzipOfSeveralMembersIsReadWholeAndRefusedWhereverItIsCut() throws IOException {
    byte[] first = gzip("{\"id\":1}\n");
    byte[] second = gzip("{\"id\":22}\n");
    byte[] both = ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
    assertThat(Invoked.run(file("a.JSONL.GZ", both), "--no-key", "--dry-run").exits(0).lines())
        .hasSize(2);
    for (int length = 0; length < both.length; length++) {
      if (length != first.length) {
        Invoked.run(file("cut.jsonl.gz", Arrays.copyOf(both, length)), "--no-key", "--dry-run")
            .exits(2)
            .says("cut short");
      }
    }
  }

  @Test
  void gzipWithoutAnExtensionAndADirectorySayWhatTheyAre() throws IOException {
    Invoked.run(
            file("export", gzip("{}")), "--format", "json", "--no-key", "--encoding", "ISO-8859-1")
        .exits(2)
        .says("gzip data");
    Invoked.run(folder, "--key-field", "id").exits(2).says("this is a directory");
  }

  @Test
  void aCheckThatStopsAtABadByteSaysSo() throws IOException {
    Ended run =
        Invoked.run(file("a.txt", "a\n\u00ff\nc\n".getBytes(ISO_8859_1)), "-o", "json")
            .exits(2)
            .says("the rest was not checked");
    assertThat(run.json().get("checkComplete").asBoolean(true)).isFalse();
  }

  @Test
  void noEncodingIsAdvisedOrTakenThatWouldDamageTheRest() throws IOException {
    assertThat(
            Invoked.run(
                    file("mixed.txt", "\u00e9\n\u00c3\u00a9\n".getBytes(ISO_8859_1)), "--dry-run")
                .exits(2)
                .says("mixed.txt:1: ", "mend this line")
                .err())
        .doesNotContain("windows-1252");
    Path little = file("le.txt", "café\n".getBytes(StandardCharsets.UTF_16LE));
    assertThat(Invoked.run(little, "--dry-run").exits(2).says("--encoding UTF-16LE").err())
        .doesNotContain("UTF-16BE");
    Invoked.run(little, "--dry-run", "--encoding", "UTF-16").exits(2).says("--encoding UTF-16LE");
  }
}
