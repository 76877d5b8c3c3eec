package dev.orderproducer.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.orderproducer.lifecycle.Notes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ChangedInputTest {
  /** The same text is lines, a one-column table and JSON. */
  private static final String LINE = "{\"v\":1}\n";

  private static final String OTHER = "{\"v\":2}\n";
  private static final String CHECKED = LINE.repeat(100_000);

  @TempDir Path folder;

  static Stream<Arguments> changes() {
    Map<String, String> changes =
        Map.of(
            "edited",
            LINE.repeat(99_999) + OTHER,
            "cut",
            LINE.repeat(50_000),
            "emptied",
            "",
            "extended",
            CHECKED + OTHER);
    return Stream.of("txt", "csv", "json")
        .flatMap(
            extension ->
                changes.entrySet().stream()
                    .map(
                        change -> arguments(change.getKey() + "." + extension, change.getValue())));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("changes")
  void aSecondReadStopsBeforeAnythingThatWasNotChecked(String name, String changed)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), CHECKED);
    CsvOptions oneColumn =
        new CsvOptions(
            null, null, 0, List.of("line"), FooterOptions.NONE, null, NoCsvFlags.SHAPING);
    ReadOptions options =
        new ReadOptions(null, null, UTF_8, null, List.of(), true, oneColumn, Set.of(), null, false);
    try (FileOrders orders =
        FileOrders.open(
            List.of(file.toString()),
            options,
            FileEnd.ANY,
            InputStream::nullInputStream,
            Notes.NONE)) {
      Set<String> checked = new HashSet<>();
      orders.read((order, place) -> checked.add(new String(order.value(), UTF_8)));
      Files.writeString(file, changed);
      Set<String> again = new HashSet<>();
      assertThatThrownBy(
              () -> orders.read((order, place) -> again.add(new String(order.value(), UTF_8))))
          .hasMessageContaining("changed after it was checked");
      assertThat(again).isSubsetOf(checked);
    }
  }
}
