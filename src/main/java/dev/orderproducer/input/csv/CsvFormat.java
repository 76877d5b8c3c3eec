package dev.orderproducer.input.csv;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.CsvOptions;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.Shaping;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.RawLines;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.order.NulBytes;
import dev.orderproducer.order.NumberWatch;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.ReadingRules;
import dev.orderproducer.order.SeenKeys;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One file's orders, one a row, as JSON objects of column name to cell. */
public final class CsvFormat {
  private final TextFile file;
  private final ReadOptions options;
  private final CsvOptions csv;
  private @Nullable CsvLayout knownLayout;
  private long keptRows;
  private boolean trimmed;

  public CsvFormat(TextFile file, ReadOptions options) {
    this.file = file;
    this.options = options;
    this.csv = options.csv();
  }

  public boolean wasTrimmed() {
    return trimmed;
  }

  public void read(OrderSink sink, SeenKeys seenInEarlierFiles, ReadingRules rules)
      throws IOException {
    CsvLayout layout = layout();
    try (CsvRows rows = open(layout);
        RawLines rawLines = new RawLines(file)) {
      CsvHeader header = header(rows, layout, sink);
      CsvRow first = header == null ? null : belowRule(rows, header, sink);
      requireRoomForFooter(rows.count() - 1);
      CsvRow footerRow = null;
      if (header != null) {
        CsvOrders single = new CsvOrders(file, header, rawLines, options, sink);
        Shaping.Group group = csv.shaping().group();
        RowSink orders =
            group == null ? single : new GroupedOrders(single, group, seenInEarlierFiles, rules);
        FooterGuess footer = new FooterGuess(file, header, sink, orders);
        try {
          footerRow = body(rows, first, header, orders, footer, sink);
        } catch (IOException e) {
          footer.release(0);
          throw e;
        }
        if (csv.skipFooter() == null) {
          footer.end(rows.endsWithLineEnd());
        }
        footer.release(0);
        orders.end();
      }
      if (rows.lineOfOpenQuote().isPresent()) {
        file.quoteStaysOpenFrom(rows.lineOfOpenQuote().getAsLong());
      }
      // A total may be the only number that shows a decimal comma, and it may be in any column.
      Consumer<CsvRow> watch = numberWatch(List.of(), sink);
      for (; footerRow != null; footerRow = rows.next()) {
        watch.accept(footerRow);
      }
    }
  }

  private CsvLayout layout() throws IOException {
    if (knownLayout == null) {
      CsvLayout found = CsvLayout.of(file, options);
      keptRows = rowsAboveFooter(found);
      knownLayout = found;
    }
    return knownLayout;
  }

  private CsvRows open(CsvLayout layout) throws IOException {
    return new CsvRows(file, layout.separator(), csv, layout.trims(), layout.skippedLines());
  }

  /** Counts the rows first, so that a footer of any length takes no memory. */
  private long rowsAboveFooter(CsvLayout layout) throws IOException {
    long footerRows = requireNonNullElse(csv.skipFooter(), 0L);
    if (footerRows == 0) {
      return Long.MAX_VALUE;
    }
    long all = 0;
    try (CsvRows rows = open(layout)) {
      while (rows.next() != null) {
        all++;
      }
    }
    return all - footerRows;
  }

  private void requireRoomForFooter(long rowsAboveOrders) throws BadInputException {
    if (keptRows < rowsAboveOrders) {
      long footer = requireNonNull(csv.skipFooter());
      throw new BadInputException(
          0,
          "--skip-footer %s is more than the file has rows under its header, which is only %s"
              .formatted(footer, keptRows + footer - rowsAboveOrders),
          "check the number, and that the export is complete");
    }
  }

  /** Null for a file without rows. */
  private @Nullable CsvHeader header(CsvRows rows, CsvLayout layout, OrderSink sink)
      throws IOException {
    if (!csv.columns().isEmpty()) {
      return CsvHeader.of(layout.separator(), 0, csv.columns(), options);
    }
    CsvRow first = rows.next();
    for (; first != null && first.line() < layout.headerLine(); first = rows.next()) {
      sink.note(file.at(first.line()) + ": skipped as a title above the header.");
      numberWatch(List.of(), sink).accept(first);
    }
    if (first != null && layout.trims() && csv.trim() == null) {
      trimmed = true;
      sink.note(
          file.at(first.line())
              + ": the header is padded, so outer spaces are taken off names and cells; --no-trim"
              + " keeps them.");
    }
    return first == null ? null : CsvHeader.of(layout.separator(), first, options);
  }

  /** The first row under the header, and under any rule of dashes. */
  private @Nullable CsvRow belowRule(CsvRows rows, CsvHeader header, OrderSink sink)
      throws IOException {
    CsvRow row = rows.next();
    if (row == null || Boolean.FALSE.equals(csv.trim()) || !header.isUnderlinedBy(row)) {
      return row;
    }
    trimmed = true;
    sink.note(file.at(row.line()) + ": skipped as a rule under the header.");
    return rows.next();
  }

  /** Returns the first row of the footer, or null if none is skipped. */
  private @Nullable CsvRow body(
      CsvRows rows,
      @Nullable CsvRow first,
      CsvHeader header,
      RowSink orders,
      FooterGuess footer,
      OrderSink sink)
      throws IOException {
    boolean paddedInPart = csv.trim() == null && !layout().trims() && header.hasPadding();
    Consumer<CsvRow> watch = numberWatch(orders.fields().subList(0, header.names().size()), sink);
    Consumer<CsvRow> watchShifted = numberWatch(List.of(), sink);
    CsvRow row = first;
    for (int above = 0;
        row != null && rows.count() <= keptRows;
        above = row.size(), row = rows.next()) {
      // Where rows end in empty columns, both halves of one may pass for whole.
      if (above > 1
          && row.size() > 1
          && above + row.size() - 1 == header.names().size()
          && row.filled() == 1) {
        throw new BadInputException(
            row.line(),
            "this line may be the rest of the row above",
            "if a cell holds a line end, quote it, and"
                + " otherwise give both rows all their separators");
      }
      refuseTwoReadings(row, header, paddedInPart);
      watch.accept(row);
      Complaint problem = header.problemWith(row);
      if (problem == null) {
        footer.good(row);
        orders.good(row);
      } else {
        if (row.size() != header.names().size()) {
          watchShifted.accept(row);
        }
        footer.bad(row, row.hasNulBytes() ? NulBytes.COMPLAINT : problem, fault(row, header));
      }
    }
    if (row != null) {
      sink.note(file.at(row.line()) + ": skipped from here on as the footer.");
    }
    return row;
  }

  /**
   * Give no fields for rows whose cells may be in any column. Between semicolons a number such as
   * 1.500 is always bad, so nothing needs watching.
   */
  private Consumer<CsvRow> numberWatch(List<String> fields, OrderSink sink) throws IOException {
    Optional<NumberWatch> watch = sink.numberWatch();
    if (watch.isEmpty() || layout().separator() == ';') {
      return row -> {};
    }
    return row -> watch.get().see(fields, row.cells(), () -> file.at(row.line()));
  }

  private static FooterGuess.Fault fault(CsvRow row, CsvHeader header) {
    int missing = header.names().size() - row.size();
    return missing < 0
        ? FooterGuess.Fault.WIDE
        : missing > 0 && row.filled() == 1 ? FooterGuess.Fault.PIECE : FooterGuess.Fault.NARROW;
  }

  private void refuseTwoReadings(CsvRow row, CsvHeader header, boolean paddedInPart)
      throws BadInputException {
    if (csv.quote() == null && row.isAlsoSeveralRows(header.separator(), header.names().size())) {
      throw new BadInputException(
          row.line(),
          "a quoted cell runs on to line "
              + row.lastLine()
              + ", and each of these lines is also a whole row",
          Advice.flag(
              "--quote", "give --quote none if each is an order, or --quote '\"' if they are one"));
    }
    if (paddedInPart
        && header.keyColumns().stream()
            .anyMatch(
                key ->
                    key < row.size()
                        && !row.isBlank(key)
                        && !row.cell(key).equals(row.cell(key).strip()))) {
      throw new BadInputException(
          row.line(),
          "the key has outer spaces, and the header is padded only in part",
          Advice.flag("--trim", "give --trim to take them off, or --no-trim to keep them"));
    }
  }
}
