package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.orderproducer.input.CsvOptions;
import dev.orderproducer.input.Format;
import dev.orderproducer.input.KeyField;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.RawLines;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.problem.Advice;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a CSV file's header is and what separates its cells, as its first rows show.
 *
 * @param skippedLines the lines that are not read as CSV at all
 * @param headerLine the rows above it are titles
 * @param trims whether outer spaces are no part of a name or an unquoted cell
 */
record CsvLayout(char separator, int skippedLines, long headerLine, boolean trims) {
  private static final int ROWS_SEARCHED = 10;
  private static final int ROWS_SEARCHED_FOR_ADVICE = 1000;
  private static final int SEP_LINE_BYTES = 256;
  private static final Pattern SEP_LINE =
      Pattern.compile("(?i)\"?sep=([^\"\r\n])\"?[,;\t|]*[\r\n]");

  /** One of the first rows, as read with one separator. The cells themselves may be huge. */
  private record Row(char separator, long line, int cells, long filled, boolean hasKey) {}

  static CsvLayout of(TextFile file, ReadOptions options) throws IOException {
    CsvOptions csv = options.csv();
    Character declared = declaredSeparator(file);
    int skipped = Math.max(csv.skipLines(), declared == null ? 0 : 1);
    Character known = csv.delimiter() == null ? declared : csv.delimiter();
    String separators = known == null ? candidates(file) : known.toString();
    List<Row> rows = firstRows(file, separators, skipped, options, ROWS_SEARCHED);
    if (!csv.columns().isEmpty()) {
      return new CsvLayout(
          separatorGiving(csv.columns().size(), rows).orElse(separators.charAt(0)),
          skipped,
          0,
          Boolean.TRUE.equals(csv.trim()));
    }
    Row header = rowWithKey(rows);
    if (header == null) {
      if (!options.keyFields().isEmpty()) {
        refuseLowerHeader(firstRows(file, separators, skipped, options, ROWS_SEARCHED_FOR_ADVICE));
      }
      header =
          firstWideRow(
              rows,
              options.noKey()
                  || (!options.keyFields().isEmpty()
                      && options.keyFields().stream()
                          .allMatch(key -> csv.shaping().nameInFile(key).isEmpty())));
    }
    if (header == null) {
      return new CsvLayout(separators.charAt(0), skipped, 0, Boolean.TRUE.equals(csv.trim()));
    }
    return new CsvLayout(
        header.separator(),
        skipped,
        header.line(),
        csv.trim() != null
            ? csv.trim()
            : isPadded(RawLines.line(file, header.line()), header.separator()));
  }

  /** Whether every separator has a space beside it. */
  private static boolean isPadded(String header, char separator) {
    String line = header.replaceAll("\"[^\"]*+\"", "name");
    return line.indexOf(separator) >= 0
        && IntStream.range(0, line.length())
            .filter(i -> line.charAt(i) == separator)
            .allMatch(i -> line.startsWith(" ", i - 1) || line.startsWith(" ", i + 1));
  }

  /** Without a header, the separator is the one that gives the first rows this many cells. */
  private static Optional<Character> separatorGiving(int columns, List<Row> rows)
      throws BadInputException {
    Map<Character, Long> fitting =
        rows.stream()
            .filter(row -> row.cells() == columns)
            .collect(groupingBy(Row::separator, LinkedHashMap::new, counting()));
    if (fitting.isEmpty() || columns == 1) {
      // The separator that shows the cells which are too many.
      return rows.stream().max(Comparator.comparingInt(Row::cells)).map(Row::separator);
    }
    Map.Entry<Character, Long> best =
        Collections.max(fitting.entrySet(), Map.Entry.comparingByValue());
    Map<Character, Set<Long>> linesSplit =
        rows.stream()
            .filter(row -> row.cells() > 1)
            .collect(
                groupingBy(
                    Row::separator, LinkedHashMap::new, Collectors.mapping(Row::line, toSet())));
    List<String> possible =
        linesSplit.entrySet().stream()
            .filter(
                other ->
                    best.getValue().equals(fitting.get(other.getKey()))
                        || other
                            .getValue()
                            .containsAll(requireNonNull(linesSplit.get(best.getKey()))))
            .map(other -> "'" + other.getKey() + "'")
            .toList();
    if (possible.size() > 1) {
      throw new BadInputException(
          rows.get(0).line(),
          "the rows could be split at " + String.join(" or ", possible),
          Advice.flag("--delimiter", "give --delimiter"));
    }
    return Optional.of(best.getKey());
  }

  /** The likeliest separator comes first, and so wins a tie. */
  private static String candidates(TextFile file) {
    return Format.extension(file.name()).equals("tsv") ? "\t,;|" : ",;\t|";
  }

  private static @Nullable Character declaredSeparator(TextFile file) throws IOException {
    try (InputStream in = file.open()) {
      Matcher line = SEP_LINE.matcher(new String(in.readNBytes(SEP_LINE_BYTES), UTF_8));
      return line.lookingAt() ? line.group(1).charAt(0) : null;
    }
  }

  /**
   * So many rows above a header may as well be orders, so the user must say that they are notes.
   */
  private static void refuseLowerHeader(List<Row> rows) throws BadInputException {
    OptionalLong line = rows.stream().filter(Row::hasKey).mapToLong(Row::line).min();
    if (line.isPresent()) {
      throw new BadInputException(
          line.getAsLong(),
          "the key field is first named here, below the top %s rows".formatted(ROWS_SEARCHED),
          Advice.flag(
                  "--skip-lines",
                  "if this is the header, give --skip-lines " + (line.getAsLong() - 1))
              .otherwise(Advice.flag("--key-field", "check --key-field")));
    }
  }

  private static List<Row> firstRows(
      TextFile file, String separators, int skipped, ReadOptions options, int most)
      throws IOException {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < separators.length(); i++) {
      rows.addAll(firstRows(file, separators.charAt(i), skipped, options, most));
    }
    return rows;
  }

  private static List<Row> firstRows(
      TextFile file, char separator, int skipped, ReadOptions options, int most)
      throws IOException {
    String keyField =
        options.keyFields().stream()
            .flatMap(key -> options.csv().shaping().nameInFile(key).stream())
            .findFirst()
            .orElse(null);
    List<Row> rows = new ArrayList<>();
    try (CsvRows csv =
        new CsvRows(
            file,
            separator,
            options.csv(),
            Boolean.FALSE.equals(options.csv().trim()) ? "" : " ",
            skipped)) {
      for (CsvRow row; rows.size() < most && (row = csv.next()) != null; ) {
        List<String> cells = row.cells();
        boolean hasKey =
            keyField != null && cells.stream().anyMatch(new KeyField(keyField)::resembles);
        rows.add(new Row(separator, row.line(), row.size(), row.filled(), hasKey));
      }
    } catch (BadInputException ignored) {
      // Either this is not the separator, or reading the whole file will meet the problem again.
    }
    return rows;
  }

  private static @Nullable Row rowWithKey(List<Row> rows) throws BadInputException {
    Row header =
        rows.stream()
            .filter(Row::hasKey)
            .min(Comparator.comparingLong(Row::line).thenComparingInt(row -> -row.cells()))
            .orElse(null);
    for (Row row : rows) {
      if (header != null
          && row.separator() == header.separator()
          && row.line() < header.line()
          && row.filled() >= header.filled()) {
        throw new BadInputException(
            row.line(),
            "this row is above the header on line " + header.line() + " and too full to be a title",
            Advice.flag(
                "--skip-lines", "if it is no order, give --skip-lines " + (header.line() - 1)));
      }
    }
    return header;
  }

  /**
   * The first row with several filled cells. Unless the orders need no key, it serves only to list
   * the columns in an error, and then a guess does no harm.
   */
  private static @Nullable Row firstWideRow(List<Row> rows, boolean mustBeSure)
      throws BadInputException {
    long line = rows.stream().filter(row -> row.filled() > 1).mapToLong(Row::line).min().orElse(0);
    List<Row> readings =
        rows.stream().filter(row -> row.line() == line && row.filled() > 1).toList();
    if (readings.isEmpty()) {
      return null;
    }
    List<Row> fitting =
        readings.size() == 1
            ? readings
            : readings.stream().filter(reading -> fits(reading, rows)).toList();
    Row header = fitting.isEmpty() ? readings.get(0) : fitting.get(0);
    if (mustBeSure && fitting.size() != 1) {
      throw new BadInputException(
          line,
          "the header could be split at "
              + readings.stream().map(row -> "'" + row.separator() + "'").collect(joining(" or ")),
          Advice.flag("--delimiter", "give --delimiter"));
    }
    if (mustBeSure
        && rows.stream()
            .anyMatch(row -> row.separator() == header.separator() && row.line() < line)) {
      throw new BadInputException(
          line,
          "this row has several cells and the first has one",
          Advice.flag("--skip-lines", "give --skip-lines " + (line - 1) + " if the header is here")
              .or(Advice.flag("--delimiter", "give a --delimiter that no cell holds")));
    }
    return header;
  }

  private static boolean fits(Row header, List<Row> rows) {
    return rows.stream()
        .filter(row -> row.separator() == header.separator() && row.line() > header.line())
        .allMatch(row -> row.cells() == header.cells());
  }
}
