package dev.orderproducer.input.csv;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.RawLines;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.order.Order;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file that are not empty, with FastCSV's errors put in the user's terms. */
final class CsvRows implements AutoCloseable {

  private static final int READ_AHEAD_CHARS = 64 * 1024;

  private final TextFile file;
  private final CsvRow row;
  private int lastChar;
  private long count;
  private final CsvReader<CsvRow> reader;

  CsvRows(TextFile file, char separator, @Nullable Character quote, boolean trims, int skippedLines)
      throws IOException {
    this.file = file;
    this.row = new CsvRow(trims);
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
            .quoteCharacter(requireNonNullElse(quote, '"'))
            .commentCharacter('\uDFFE')
            .trimWhitespacesAroundQuotes(trims)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(Order.MAX_BYTES + READ_AHEAD_CHARS)
            .build(row, text);
    try {
      reader.skipLines(skippedLines);
    } catch (UncheckedIOException e) {
      reader.close();
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      reader.close();
      throw new BadInputException(
          0,
          "cannot skip "
              + skippedLines
              + " lines, as there are fewer or one is over 16 MB; check --skip-lines");
    }
  }

  /** The next row that has a filled cell, or null at the end. It replaces the one before. */
  @Nullable CsvRow next() throws IOException {
    try {
      count++;
      return reader.iterator().hasNext() ? reader.iterator().next() : null;
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      throw explain(e);
    }
  }

  /** The one row object, which {@link #next} fills anew. */
  CsvRow row() {
    return row;
  }

  /** The number of the current row among those that are not blank. */
  long count() {
    return count;
  }

  /** Ask it once there are no more rows. */
  boolean endsWithLineEnd() {
    return lastChar == '\n' || lastChar == '\r';
  }

  /** FastCSV tells its errors apart only by their messages. */
  private BadInputException explain(CsvParseException e) throws IOException {
    if (!(e.getCause() instanceof CsvParseException cause)) {
      throw e;
    }
    long line = row.line();
    String message = String.valueOf(cause.getMessage());
    boolean unclosed = message.startsWith("Unclosed");
    if (unclosed || message.startsWith("Unexpected character")) {
      if (RawLines.line(file, line).contains("\\\"")) {
        return new BadInputException(
            line,
            "this row has backslash escapes (\\\"), which CSV does not have; export it again with"
                + " quotes doubled (\"\")");
      }
      return new BadInputException(
          line,
          (unclosed
                  ? "a quote opens in this row and never closes; "
                  : "text follows a closing quote in this row; ")
              + "if the file uses no quoting, give --quote none, which keeps quotes as text, and"
              + " otherwise "
              + (unclosed
                  ? "check that the export is complete"
                  : "quote the whole cell and double the quotes inside it"));
    }
    if (row.size() == CsvRow.MAX_CELLS) {
      return new BadInputException(
          line, "the row has more than " + CsvRow.MAX_CELLS + " cells; check the line ends");
    }
    return new BadInputException(
        line,
        Order.TOO_LARGE
            + "; look for a quote that never closes, or if the file uses no quoting, give --quote"
            + " none");
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
