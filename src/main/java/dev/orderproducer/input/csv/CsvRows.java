package dev.orderproducer.input.csv;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import de.siegmar.fastcsv.reader.StringArrayHandler;
import dev.orderproducer.input.CsvOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.RawLines;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.order.NulBytes;
import dev.orderproducer.order.Order;
import dev.orderproducer.problem.Advice;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.BitSet;
import java.util.OptionalLong;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file that are not empty, with FastCSV's errors put in the user's terms. */
final class CsvRows implements FieldModifier, AutoCloseable {
  private static final int READ_AHEAD_CHARS = 64 * 1024;

  private static final int MAX_CELLS = 16_384;

  private final TextFile file;

  /** The characters that are taken off both ends of an unquoted cell. */
  private final String padding;

  private final @Nullable String nullText;
  private @Nullable BitSet nulls;

  /** Where the row starts that is read next. */
  private long nextLine;

  private long lineEndsInRow;
  private int lastChar;
  private long count;
  private OptionalLong lineOfOpenQuote = OptionalLong.empty();
  private final CsvReader<String[]> reader;

  CsvRows(TextFile file, char separator, CsvOptions options, String padding, int skippedLines)
      throws IOException {
    this.file = file;
    this.padding = padding;
    this.nextLine = skippedLines + 1L;
    this.nullText = options.shaping().nullText();
    Reader text =
        new FilterReader(file.reader()) {
          @Override
          public int read(char[] into, int offset, int length) throws IOException {
            int read = super.read(into, offset, length);
            lastChar = read > 0 ? into[offset + read - 1] : lastChar;
            return read;
          }
        };

    reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .quoteCharacter(requireNonNullElse(options.quote(), '"'))
            .commentCharacter('\uDFFE')
            .trimWhitespacesAroundQuotes(!padding.isEmpty())
            .allowUnclosedQuote(false)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(Order.MAX_BYTES + READ_AHEAD_CHARS)
            .build(
                StringArrayHandler.of(
                    cells ->
                        cells
                            .maxFields(MAX_CELLS)
                            .maxFieldSize(Order.MAX_BYTES)
                            .maxRecordSize(Order.MAX_BYTES)
                            .fieldModifier(this)),
                text);
    try {
      reader.skipLines(skippedLines);
    } catch (UncheckedIOException e) {
      reader.close();
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      reader.close();
      throw new BadInputException(
          0,
          "cannot skip " + skippedLines + " lines, as there are fewer or one is over 16 MB",
          Advice.flag("--skip-lines", "check --skip-lines"));
    }
  }

  /** FastCSV calls this for each cell, and only here does it say whether the cell was quoted. */
  @Override
  public String modify(long startingLine, int column, boolean quoted, String text) {
    if (quoted) {
      boolean breaks = text.indexOf('\n') >= 0 || text.indexOf('\r') >= 0;
      lineEndsInRow += breaks ? (text + ".").lines().count() - 1 : 0;
      return text;
    }
    String cell = padding.isEmpty() ? text : StringUtils.strip(text, padding);
    if (nullText != null && nullText.equals(cell)) {
      nulls = nulls != null ? nulls : new BitSet();
      nulls.set(column);
    }
    return cell;
  }

  /** The next row that has a filled cell, or null at the end. */
  @Nullable CsvRow next() throws IOException {
    if (lineOfOpenQuote.isPresent()) {
      return null;
    }
    try {
      count++;
      for (String[] cells : reader) {
        CsvRow row = new CsvRow(nextLine, nextLine + lineEndsInRow, cells, nulls);
        nextLine = row.lastLine() + 1;
        lineEndsInRow = 0;
        nulls = null;
        if (row.firstFilled() >= 0) {
          return row;
        }
      }
      return null;
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      if (file.isGrowing() && isUnclosedQuote(e)) {
        lineOfOpenQuote = OptionalLong.of(nextLine);
        return null;
      }
      throw explain(e);
    }
  }

  /** The number of the current row among those that are not blank. */
  long count() {
    return count;
  }

  /**
   * In a growing file, the start of a last row that was left out because its quote is still open.
   */
  OptionalLong lineOfOpenQuote() {
    return lineOfOpenQuote;
  }

  private static boolean isUnclosedQuote(CsvParseException e) {
    return String.valueOf(e.getMessage()).startsWith("Unclosed");
  }

  /** Ask it once there are no more rows. */
  boolean endsWithLineEnd() {
    return lastChar == '\n' || lastChar == '\r';
  }

  /** FastCSV tells its errors apart only by their messages. */
  private BadInputException explain(CsvParseException e) throws IOException {
    if (e.getCause() != null) {
      throw e;
    }
    long line = nextLine;
    String message = String.valueOf(e.getMessage());
    boolean unclosed = isUnclosedQuote(e);
    if (unclosed || message.startsWith("Unexpected character")) {
      if (RawLines.line(file, line).contains("\\\"")) {
        return new BadInputException(
            line,
            "this row has backslash escapes (\\\"), which CSV does not have",
            "export it again with" + " quotes doubled (\"\")");
      }
      return new BadInputException(
          line,
          unclosed
              ? "a quote opens in this row and never closes"
              : "text follows a closing quote in this row",
          Advice.flag(
                  "--quote",
                  "none",
                  "if the file uses no quoting, give --quote none, which keeps quotes as text")
              .otherwise(
                  unclosed
                      ? "check that the export is complete"
                      : "quote the whole cell and double the quotes inside it"));
    }
    if (lastChar == 0) {
      return new BadInputException(line, NulBytes.COMPLAINT);
    }
    if (message.endsWith(" fields")) {
      return new BadInputException(
          line, "the row has more than " + MAX_CELLS + " cells", "check the line ends");
    }
    return new BadInputException(
        line,
        Order.TOO_LARGE,
        Advice.of("look for a quote that never closes")
            .or(Advice.flag("--quote", "none", "if the file uses no quoting, give --quote none")));
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
