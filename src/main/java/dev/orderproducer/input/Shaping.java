package dev.orderproducer.input;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How CSV rows become orders, in the order of these parts.
 *
 * @param renames from a file's name to the new one, which is empty to drop the column
 * @param nullText the unquoted cell that is null, or null
 */
public record Shaping(
    Map<String, String> renames,
    Map<String, String> constants,
    @Nullable String nullText,
    @Nullable Group group) {
  public static final Shaping NONE = new Shaping(Map.of(), Map.of(), null, null);

  /** {@code --group-into}. */
  public record Group(String name, List<String> columns) {
    @Override
    public String toString() {
      return name + "=" + String.join(",", columns);
    }
  }

  /** What the file calls a column, or nothing for a constant. */
  public Optional<String> nameInFile(String column) {
    KeyField wanted = new KeyField(column);
    return renames.entrySet().stream()
        .filter(rename -> wanted.resembles(rename.getValue()))
        .map(Map.Entry::getKey)
        .findFirst()
        .or(
            () ->
                Optional.of(column)
                    .filter(name -> constants.keySet().stream().noneMatch(wanted::resembles)));
  }
}
