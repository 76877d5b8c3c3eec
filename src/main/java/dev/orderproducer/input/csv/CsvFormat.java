package dev.orderproducer.input.csv;

import dev.orderproducer.input.CsvOptions;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.Shaping;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.input.text.RawLines;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.ReadingRules;
import dev.orderproducer.order.SeenKeys;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One file's orders, one a row, as JSON objects of column name to cell. */
public final class CsvFormat {
  private final TextFile file;
  private final ReadOptions options;
  private final CsvOptions csv;
  private @Nullable CsvLayout knownLayout;

  /** It is null without a declared footer, and until the first read has found that. */
  private @Nullable DeclaredFooter declaredFooter;

  private boolean trimmed;

  public CsvFormat(TextFile file, ReadOptions options) {
    this.file = file;
    this.options = options;
    this.csv = options.csv();
  }

  public boolean wasTrimmed() {
    return trimmed;
  }

  public void read(
      OrderSink sink, RawLines rawLines, SeenKeys seenInEarlierFiles, ReadingRules rules)
      throws IOException {
    CsvLayout layout = layout();
    if (declaredFooter == null && csv.footer().dropRows()) {
      declaredFooter = findFooter(layout, rules);
    }
    long keptRows = declaredFooter == null ? Long.MAX_VALUE : declaredFooter.rowsAbove();
    try (CsvRows rows = open(layout, rules)) {
      CsvHeader header = header(rows, layout, sink);
      if (header != null) {
        CsvRow first = belowRule(rows, header, sink);
        CsvOrders single = new CsvOrders(file, header, rawLines, options, sink);
        Shaping.Group group = csv.shaping().group();
        RowSink orders =
            group == null ? single : new GroupedOrders(single, group, seenInEarlierFiles, rules);
        FooterGuess footer = new FooterGuess(file, header, csv.footer(), sink, orders);
        try {
          readBody(rows, first, keptRows, new CsvBody(header, layout, csv, orders, footer), sink);
        } catch (IOException e) {
          footer.release(0);
          throw e;
        }
        if (declaredFooter == null && csv.footer().rows() == null) {
          footer.end(rows.endsWithLineEnd());
        } else if (declaredFooter != null && csv.footer().rows() == null) {
          footer.endAbove(declaredFooter.lastRows());
        }
        footer.release(0);
        orders.end();
      }
      if (rows.lineOfOpenQuote().isPresent()) {
        file.quoteStaysOpenFrom(rows.lineOfOpenQuote().getAsLong());
      }
    }
  }

  private CsvLayout layout() throws IOException {
    if (knownLayout == null) {
      knownLayout = CsvLayout.of(file, options);
    }
    return knownLayout;
  }

  private CsvRows open(CsvLayout layout, ReadingRules rules) throws IOException {
    return new CsvRows(
        file,
        layout.separator(),
        csv,
        layout.trims() ? rules.padding() : "",
        layout.skippedLines());
  }

  /** This takes a read of its own, so that a footer of any length takes no memory. */
  private DeclaredFooter findFooter(CsvLayout layout, ReadingRules rules) throws IOException {
    OrderSink silent = (order, row) -> {};
    try (CsvRows rows = open(layout, rules)) {
      CsvHeader header = header(rows, layout, silent);
      if (header == null) {
        throw new BadInputException(
            0,
            "the file has no rows, and so lacks its footer",
            "check that the export is complete");
      }
      DeclaredFooter footer = new DeclaredFooter(csv.footer(), file.isGrowing(), header);
      for (CsvRow row = belowRule(rows, header, silent); row != null; row = rows.next()) {
        footer.add(row);
      }
      return footer;
    }
  }

  /** Null for a file without rows. */
  private @Nullable CsvHeader header(CsvRows rows, CsvLayout layout, OrderSink sink)
      throws IOException {
    if (!csv.columns().isEmpty()) {
      CsvHeader declared = CsvHeader.of(layout.separator(), 0, csv.columns(), options);
      int last = layout.skippedLines();
      if (last > 0) {
        String[] cells = StringUtils.split(RawLines.line(file, last), layout.separator());
        new RepeatedHeader(declared).refuseOtherSequence(new CsvRow(last, last, cells, null));
      }
      return declared;
    }
    CsvRow first = rows.next();
    for (; first != null && first.line() < layout.headerLine(); first = rows.next()) {
      sink.note(file.at(first.line()) + ": skipped as a title above the header.");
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

  private void readBody(
      CsvRows rows, @Nullable CsvRow first, long keptRows, CsvBody body, OrderSink sink)
      throws IOException {
    long rowsAboveOrders = rows.count() - 1;
    CsvRow row = first;
    for (; row != null && rows.count() - rowsAboveOrders <= keptRows; row = rows.next()) {
      body.add(row);
    }
    if (row != null) {
      sink.note(file.at(row.line()) + ": skipped from here on as the footer.");
    }
  }
}
