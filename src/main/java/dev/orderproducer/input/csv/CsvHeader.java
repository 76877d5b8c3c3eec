package dev.orderproducer.input.csv;

import dev.orderproducer.input.KeyField;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.wording.Count;
import dev.orderproducer.wording.Quoted;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The header row of a CSV file.
 *
 * @param line 0 if {@code --columns} stands in for it
 * @param names as typed; a blank one marks a column that must stay empty
 * @param keyColumns none for orders without a key
 */
record CsvHeader(char separator, long line, List<String> names, List<Integer> keyColumns) {

  private static final Pattern NUMBER_OR_DATE =
      Pattern.compile("\\s*[+-]?\\d+([-./,:T ]\\d+){0,6}(Z|[+-][\\d:]+)?\\s*");

  static CsvHeader of(char separator, CsvRow row, ReadOptions options) throws BadInputException {
    for (String name : row.cells()) {
      if (NUMBER_OR_DATE.matcher(name).matches()) {
        throw new BadInputException(
            row.line(),
            "this should be the header, but "
                + Quoted.of(name)
                + " looks like data; if the file has no header, name its columns with --columns,"
                + " and if this is one, give its names there and add --skip-lines "
                + row.lastLine());
      }
    }
    return of(separator, row.line(), row.cells(), options);
  }

  static CsvHeader of(char separator, long line, List<String> names, ReadOptions options)
      throws BadInputException {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!name.isBlank() && !seen.add(name)) {
        throw new BadInputException(line, "the column name '" + name + "' is repeated; rename one");
      }
    }
    if (options.keyFields().isEmpty() && !options.noKey()) {
      throw new BadInputException(
          line,
          KeyField.askForOne("columns", names)
              + (line == 0
                  ? ""
                  : ". If this line is an order and no header, give --columns first"));
    }
    List<Integer> keyColumns = new ArrayList<>();
    for (String field : options.keyFields()) {
      keyColumns.add(keyColumn(new KeyField(field), names, line));
    }
    return new CsvHeader(separator, line, names, List.copyOf(keyColumns));
  }

  /** Whether a row is the rule that databases' command lines draw under the header. */
  boolean isUnderlinedBy(CsvRow row) {
    List<String> cells =
        row.cells().stream().map(String::strip).filter(cell -> !cell.isEmpty()).toList();
    return cells.stream().allMatch(cell -> cell.matches("-[-+]*"))
        && (cells.stream().anyMatch(cell -> cell.length() > 1)
            || names.stream().allMatch(name -> name.strip().length() <= 1));
  }

  /** Whether some of its names have outer spaces. */
  boolean hasPadding() {
    return names.stream().anyMatch(name -> !name.isBlank() && !name.equals(name.strip()));
  }

  /** The columns that have a name. */
  List<Integer> namedColumns() {
    return IntStream.range(0, names.size()).filter(i -> !names.get(i).isBlank()).boxed().toList();
  }

  /** What is wrong with a row below this header, if anything. */
  @Nullable String problemWith(CsvRow row) {
    int cells = row.size();
    if (cells > names.size()) {
      return miscount(cells)
          + (line == 0 && cells == names.size() + 1 && row.isBlank(cells - 1)
              ? "; if each row ends in a separator, end --columns with a comma, and otherwise"
              : ";")
          + " quote cells that hold '"
          + separator
          + "'";
    }
    for (int i = 0; i < names.size(); i++) {
      boolean named = !names.get(i).isBlank();
      if (named && i >= cells) {
        return miscount(cells)
            + "; if a cell holds a line end, quote it, and otherwise mend the row";
      }
      if (!named && i < cells && !row.isBlank(i)) {
        return "column "
            + (i + 1)
            + " is filled but has no name; name it "
            + (line == 0 ? "in --columns" : "on line " + line);
      }
    }
    for (int i = 0; i < keyColumns.size(); i++) {
      if (row.isBlank(keyColumns.get(i))) {
        return "the key '"
            + names.get(keyColumns.get(i))
            + "' is empty; fill it in or remove the row";
      }
    }
    if (!isRepeatedBy(row)) {
      return null;
    }
    return line == 0
        ? "the row is a header, which --columns does not replace by itself; add --skip-lines "
            + row.lastLine()
        : "the row repeats the header, as in files that were joined; remove it, or name each file";
  }

  private String miscount(int cells) {
    return "the row has %s and %s has %s"
        .formatted(
            Count.of(cells, "cell"),
            line == 0 ? "--columns" : "the header on line " + line,
            names.size());
  }

  private boolean isRepeatedBy(CsvRow row) {
    int last = names.size() - 1;
    return last > 0
        && row.size() == names.size()
        && row.cell(last).equalsIgnoreCase(names.get(last))
        && IntStream.rangeClosed(0, last)
            .allMatch(
                i ->
                    row.cell(last - i).replace("\uFEFF", "").equalsIgnoreCase(names.get(last - i)));
  }

  private static int keyColumn(KeyField key, List<String> names, long line)
      throws BadInputException {
    List<String> alike = names.stream().filter(key::resembles).toList();
    if (alike.isEmpty()) {
      throw new BadInputException(
          line, "no column '" + key.name() + "'; give --key-field one of " + Quoted.list(names));
    }
    int column = names.indexOf(alike.size() == 1 ? alike.get(0) : key.name());
    if (column < 0) {
      throw new BadInputException(
          line, "--key-field fits the columns " + Quoted.list(alike) + "; spell one exactly");
    }
    return column;
  }
}
