package dev.orderproducer.input;

import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.problem.Advice;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How CSV rows become orders, in the sequence of these parts.
 *
 * @param renames from a file's name to the new one, which is empty to drop the column
 * @param nullText the unquoted cell that is null, or null
 */
public record Shaping(
    Map<String, String> renames,
    Map<String, String> constants,
    @Nullable String nullText,
    @Nullable Group group) {

  /** {@code --group-into}. */
  public record Group(String name, List<String> columns) {}

  boolean isEmpty() {
    return renames.isEmpty() && constants.isEmpty() && nullText == null && group == null;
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

  /** The column that a flag names, among the names that --rename has left. */
  public int columnIn(List<String> shaped, String name, String flag, long line)
      throws BadInputException {
    KeyField wanted = new KeyField(name);
    for (Map.Entry<String, String> rename : renames.entrySet()) {
      if (wanted.resembles(rename.getKey()) && shaped.stream().noneMatch(wanted::resembles)) {
        throw rename.getValue().isBlank()
            ? new BadInputException(
                line,
                "--rename drops the column '" + name + "', which " + flag + " needs",
                Advice.flag("--rename", "keep it"))
            : new BadInputException(
                line,
                "--rename has renamed the column '" + name + "'",
                Advice.flag(flag, "give " + flag + " its new name, '" + rename.getValue() + "'"));
      }
    }
    return wanted.columnIn(shaped, flag, line);
  }

  /** The column that a --rename names, which must be as the file calls it. */
  public int columnToRename(List<String> namesInFile, String name, long line)
      throws BadInputException {
    KeyField wanted = new KeyField(name);
    Optional<String> original = nameInFile(name).filter(found -> !found.equals(name));
    if (original.isPresent() && namesInFile.stream().noneMatch(wanted::resembles)) {
      throw new BadInputException(
          line,
          "'" + name + "' is the name that another --rename gives to '" + original.get() + "'",
          Advice.flag("--rename", "change that --rename instead"));
    }
    return wanted.columnIn(namesInFile, "--rename", line);
  }
}
