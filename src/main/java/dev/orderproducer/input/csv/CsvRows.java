package dev.orderproducer.input.csv;

import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.order.Order;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file that are not empty, with FastCSV's errors put in the user's terms. */
final class CsvRows implements AutoCloseable {

  private static final int READ_AHEAD_CHARS = 64 * 1024;

  private final CsvRow row = new CsvRow();
  private final CsvReader<CsvRow> reader;

  CsvRows(TextFile file, char separator, int skippedLines) throws IOException {

    reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(Order.MAX_BYTES + READ_AHEAD_CHARS)
            .build(row, file.reader());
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
      return reader.iterator().hasNext() ? reader.iterator().next() : null;
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      throw explain(e);
    }
  }

  /** FastCSV tells its errors apart only by their messages. */
  private BadInputException explain(CsvParseException e) {
    if (!(e.getCause() instanceof CsvParseException cause)) {
      throw e;
    }
    long line = row.line();
    String message = String.valueOf(cause.getMessage());
    if (message.startsWith("Unclosed")) {
      return new BadInputException(line, "a quote opens in this row and never closes; close it");
    }
    if (message.startsWith("Unexpected character")) {
      return new BadInputException(
          line,
          "text follows a closing quote in this row; quote the whole cell and double the quotes"
              + " inside it");
    }
    if (row.size() == CsvRow.MAX_CELLS) {
      return new BadInputException(
          line, "the row has more than " + CsvRow.MAX_CELLS + " cells; check the line ends");
    }
    return new BadInputException(line, Order.TOO_LARGE + "; look for a quote that never closes");
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
