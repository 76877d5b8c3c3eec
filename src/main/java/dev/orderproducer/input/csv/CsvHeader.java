package dev.orderproducer.input.csv;

import dev.orderproducer.input.KeyField;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.wording.Count;
import dev.orderproducer.wording.Quoted;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The header row of a CSV file.
 *
 * @param line 0 if {@code --columns} stands in for it
 * @param names as typed; a blank one marks a column that must stay empty
 * @param shaped the same after --rename, blank for one that is dropped, and then those of --set
 * @param keyColumns among the shaped ones; none for orders without a key
 * @param timestampColumn among the shaped ones, or -1
 * @param allNamed whether no name is blank, which saves looking at each in every row
 */
record CsvHeader(
    char separator,
    long line,
    List<String> names,
    List<String> shaped,
    List<Integer> keyColumns,
    int timestampColumn,
    boolean allNamed) {

  private static final Pattern NUMBER_OR_DATE =
      Pattern.compile("\\s*[+-]?\\d+([-./,:T ]\\d+){0,6}(Z|[+-][\\d:]+)?\\s*");

  static CsvHeader of(char separator, CsvRow row, ReadOptions options) throws BadInputException {
    for (String name : row.cells()) {
      if (NUMBER_OR_DATE.matcher(name).matches()) {
        throw new BadInputException(
            row.line(),
            "this should be the header, but " + Quoted.of(name) + " looks like data",
            Advice.flag(
                "--columns",
                "if the file has no header, name its columns with --columns, and if this is one,"
                    + " give its names there and add --skip-lines "
                    + row.lastLine()));
      }
    }
    return of(separator, row.line(), row.cells(), options);
  }

  static CsvHeader of(char separator, long line, List<String> names, ReadOptions options)
      throws BadInputException {
    requireDistinct(
        names,
        line,
        Advice.of("rename one")
            .or(
                Advice.flag(
                    "--columns",
                    "give all names with --columns and skip this line with --skip-lines")));
    List<String> shaped = new ArrayList<>(names);
    Set<Integer> renamed = new HashSet<>();
    for (Map.Entry<String, String> rename : options.csv().shaping().renames().entrySet()) {
      int column = options.csv().shaping().columnToRename(names, rename.getKey(), line);
      if (!renamed.add(column)) {
        throw new BadInputException(
            line,
            "--rename names the column '" + names.get(column) + "' twice",
            Advice.flag("--rename", "remove one"));
      }
      shaped.set(column, rename.getValue());
    }
    shaped.addAll(options.csv().shaping().constants().keySet());
    requireDistinct(
        shaped,
        line,
        Advice.flag(
            "--rename",
            "give another to --rename or --set, or drop the file's own with --rename NAME="));
    if (!renamed.isEmpty() && shaped.stream().allMatch(String::isBlank)) {
      throw new BadInputException(
          line, "--rename drops every column", Advice.flag("--rename", "keep one"));
    }
    if (options.keyFields().isEmpty() && !options.noKey()) {
      throw new BadInputException(
          line,
          "no key was chosen",
          KeyField.askForOne("columns", shaped)
              .joined(
                  ". ",
                  line == 0
                      ? Advice.NONE
                      : Advice.flag(
                          "--columns",
                          "If this line is an order and no header, give --columns first")));
    }
    List<Integer> keyColumns = new ArrayList<>();
    for (String field : options.keyFields()) {
      keyColumns.add(options.csv().shaping().columnIn(shaped, field, "--key-field", line));
    }
    return new CsvHeader(
        separator,
        line,
        names,
        shaped,
        List.copyOf(keyColumns),
        options.timestampField() == null
            ? -1
            : options
                .csv()
                .shaping()
                .columnIn(shaped, options.timestampField(), "--timestamp-field", line),
        names.stream().noneMatch(String::isBlank));
  }

  private static void requireDistinct(List<String> names, long line, Advice advice)
      throws BadInputException {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!name.isBlank() && !seen.add(name)) {
        throw new BadInputException(line, "the column name '" + name + "' is repeated", advice);
      }
    }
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
    return IntStream.range(0, shaped.size()).filter(i -> !shaped.get(i).isBlank()).boxed().toList();
  }

  /** What is wrong with a row below this header, if anything. */
  @Nullable Complaint problemWith(CsvRow row) {
    int cells = row.size();
    if (cells > names.size()) {
      boolean endsEmpty = IntStream.range(names.size(), cells).allMatch(row::isBlank);
      return new Complaint(
          miscount(cells) + (endsEmpty ? ", since the row ends in a separator" : ""),
          (endsEmpty ? withUnnamedColumns(cells) : Advice.NONE)
              .otherwise("quote cells that hold '" + separator + "'"));
    }
    for (int i = allNamed ? cells : 0; i < names.size(); i++) {
      boolean named = !names.get(i).isBlank();
      if (named && i >= cells) {
        return new Complaint(
            miscount(cells), "if a cell holds a line end, quote it, and otherwise mend the row");
      }
      if (!named && i < cells && !row.isBlank(i)) {
        return new Complaint(
            "column " + (i + 1) + " is filled but has no name",
            line == 0
                ? Advice.flag("--columns", "name it in --columns")
                : Advice.of("name it on line " + line));
      }
    }
    int blank = blankKey(row);
    if (blank >= 0) {
      return new Complaint(
          "the key '" + shaped.get(blank) + "' is " + (row.isNull(blank) ? "null" : "empty"),
          "fill it in or remove the row");
    }
    return null;
  }

  /** The first key column in which a row has nothing, or -1. */
  int blankKey(CsvRow row) {
    for (int i = 0; i < keyColumns.size(); i++) {
      int column = keyColumns.get(i);
      if (column < names.size()
          && (column >= row.size() || row.isBlank(column) || row.isNull(column))) {
        return column;
      }
    }
    return -1;
  }

  private String miscount(int cells) {
    return "the row has %s and %s has %s"
        .formatted(
            Count.of(cells, "cell"),
            line == 0 ? "--columns" : "the header on line " + line,
            names.size());
  }

  /** The flags that give the header an unnamed column for each cell that a row has too many. */
  private Advice withUnnamedColumns(int cells) {
    String condition = "if each row ends in a separator, ";
    String commas = ",".repeat(cells - names.size());
    if (line == 0) {
      return Advice.flag(
          "--columns",
          condition
              + (commas.length() == 1
                  ? "end --columns with a comma"
                  : "end --columns with " + commas));
    }
    return names.stream()
            .anyMatch(name -> StringUtils.containsAny(name, ",\r\n") || !name.equals(name.strip()))
        ? Advice.of(condition + "end the header alike")
        : Advice.flag(
            "--columns",
            condition
                + "give --columns %s --skip-lines %s"
                    .formatted(Quoted.forShell(String.join(",", names) + commas), line));
  }
}
