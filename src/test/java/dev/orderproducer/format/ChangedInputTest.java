package dev.orderproducer.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ChangedInputTest {
  private static final String CHECKED = "an order\n".repeat(100_000);

  @TempDir Path folder;

  static Stream<Arguments> changes() {
    return Stream.of(
        arguments("edited", CHECKED.substring(0, CHECKED.length() - 9) + "a change\n"),
        arguments("cut", CHECKED.substring(0, CHECKED.length() / 2)),
        arguments("emptied", ""),
        arguments("extended", CHECKED + "a change\n"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("changes")
  void aSecondReadStopsBeforeAnythingThatWasNotChecked(String change, String changed)
      throws IOException {
    Path file = Files.writeString(folder.resolve("orders.txt"), CHECKED);
    try (FileOrders orders =
        FileOrders.open(
            List.of(file.toString()),
            new ReadOptions(null, null, null, null, false),
            InputStream.nullInputStream())) {
      orders.read((order, place) -> {});
      Files.writeString(file, changed);
      Set<String> values = new HashSet<>();
      assertThatThrownBy(
              () -> orders.read((order, place) -> values.add(new String(order.value(), UTF_8))))
          .as(change)
          .hasMessageContaining("changed after it was checked");
      assertThat(values).isSubsetOf("an order");
    }
  }
}
