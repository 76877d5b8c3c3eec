package dev.orderproducer.cli.options;

import dev.orderproducer.input.Shaping;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that turn CSV rows into orders. */
public final class ShapingOptions {
  @Option(
      names = "--rename",
      paramLabel = "OLD=NEW",
      description = "Rename a column, or with no NEW drop it. Repeatable.")
  List<String> renames = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Add a column with this cell in every row. Repeatable.")
  List<String> constants = new ArrayList<>();

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "An unquoted cell with this text is null.")
  @Nullable String nullText;

  @Option(
      names = "--group-into",
      paramLabel = "NAME=COLUMN,...",
      description =
          "Adjacent rows with one key are one order, with these columns as the array NAME.")
  @Nullable String group;

  public Shaping toShaping() {
    return new Shaping(
        pairs("--rename OLD=NEW", renames),
        pairs("--set NAME=VALUE", constants),
        nullText,
        Optional.ofNullable(group)
            .map(given -> Usage.pair("--group-into NAME=COLUMN,...", given))
            .map(
                pair ->
                    new Shaping.Group(
                        pair.getKey().strip(), List.of(pair.getValue().split(",", -1))))
            .orElse(null));
  }

  private static Map<String, String> pairs(String form, List<String> arguments) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String argument : arguments) {
      Map.Entry<String, String> pair = Usage.pair(form, argument);
      Usage.require(
          !pair.getKey().isBlank() && pairs.put(pair.getKey(), pair.getValue()) == null,
          "Each " + form + " needs a column of its own.");
    }
    return pairs;
  }
}
