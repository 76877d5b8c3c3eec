package dev.orderproducer.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files of many blocks and buffers, whose size must make no difference to any result. */
class LargeInputTest {
  private static final int ROWS = 100_000;
  private static final String PADDING = "x".repeat(100);

  @TempDir Path folder;

  private Path file(String name, String start, IntFunction<String> row) throws IOException {
    return Files.writeString(
        folder.resolve(name),
        IntStream.range(0, ROWS).mapToObj(row).collect(joining("\n", start, "\n")));
  }

  /** A count that is wrong on purpose ends the run after its check. */
  private static Ended check(Object... args) {
    return Invoked.run(args, "--expect", 0, "-o", "json").exits(2);
  }

  static Stream<Arguments> layouts() {
    return Stream.of(
        arguments("a.txt", "\uFEFF", "%d é%s", List.of()),
        arguments("a.csv", "Title\nid;n\n--;-\n", "%d;é%s", List.of("--key-field", "id")),
        arguments("a.csv", "id,n\n", "%d,\"\n1,2,3\n\n4\n%s\"", List.of("--key-field", "id")),
        arguments("a.jsonl", "", "{\"id\":%d,\"n\":\"%s\"}", List.of("--key-field", "id")),
        arguments(
            "a.json", "", "{\"id\":%d,\"n\":[\n{\"id\":\"%s\"}\n]}", List.of("--key-field", "id")));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void everyOrderIsCountedOnce(String name, String start, String row, List<String> flags)
      throws IOException {
    check(file(name, start, i -> row.formatted(i, PADDING)), flags)
        .says("the input holds " + ROWS + ";");
  }

  @Test
  void lateProblemsKeepTheirOrderAndLines() throws IOException {
    Set<Integer> bad = Set.of(70_000, 99_000);
    Path file =
        file("a.csv", "Title\nid,n\n", i -> i + "," + PADDING + (bad.contains(i) ? ",more" : ""));
    Ended run = check(file, "--key-field", "id");
    assertThat(run.json().get("problems").findValuesAsText("line"))
        .containsExactly("70003", "99003");
    assertThat(run.err()).containsOnlyOnce("skipped as a title");
    Files.write(file, new byte[] {'a', ',', (byte) 0xff}, StandardOpenOption.APPEND);
    check(file, "--key-field", "id").says("a.csv:100003: ", "not UTF-8");
  }

  @Test
  void aFooterIsStillSeen() throws IOException {
    check(
            file("a.csv", "id,n\n", i -> i == ROWS - 1 ? "Total,5" : i + "," + PADDING),
            "--key-field",
            "id")
        .says("--skip-footer 1");
  }

  static Stream<Arguments> timedRows() {
    return Stream.of(
        arguments("a.csv", "id,at,n\n", "%d,%s,\"é\n%s\""),
        arguments("a.jsonl", "", "{\"id\":%d,\"at\":\"%s\",\"n\":\"é%s\"}"));
  }

  /** A timestamp is read on another thread than the rows, which by then are far ahead. */
  @ParameterizedTest
  @MethodSource("timedRows")
  void rejectsOfTheReadAndOfTheConversionKeepTheirSequence(String name, String start, String row)
      throws IOException {
    IntFunction<String> rows =
        i ->
            row.formatted(i, i % 9001 == 17 ? "never" : "2027-01-01T00:00Z", PADDING)
                + (i % 20_011 == 15_000 ? ",more" : "");
    Path file = file(name, start, rows);
    int linesPerRow = (int) rows.apply(0).lines().count();

    Ended run =
        Invoked.run(file, "--key-field", "id", "--timestamp-field", "at", "--dry-run", "--verbose")
            .exits(2);

    assertThat(
            Pattern.compile(Pattern.quote(name) + ":(\\d+): ")
                .matcher(run.err())
                .results()
                .map(line -> Long.valueOf(line.group(1)))
                .distinct())
        .containsExactlyElementsOf(
            IntStream.range(0, ROWS)
                .filter(i -> i % 9001 == 17 || i % 20_011 == 15_000)
                .mapToObj(i -> start.lines().count() + (long) i * linesPerRow + 1)
                .toList());
  }
}
