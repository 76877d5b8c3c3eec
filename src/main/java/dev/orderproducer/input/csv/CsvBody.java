package dev.orderproducer.input.csv;

import dev.orderproducer.input.CsvOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.order.NulBytes;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;

/** Judges each row under the header in turn, and hands it on as a good or a bad one. */
final class CsvBody {
  private final CsvHeader header;
  private final RepeatedHeader repeatedHeader;
  private final RowSink orders;
  private final FooterGuess footer;
  private final boolean quoteIsNamed;
  private final boolean paddedInPart;
  private int cellsAbove;

  CsvBody(CsvHeader header, CsvLayout layout, CsvOptions csv, RowSink orders, FooterGuess footer) {
    this.header = header;
    this.repeatedHeader = new RepeatedHeader(header);
    this.orders = orders;
    this.footer = footer;
    this.quoteIsNamed = csv.quote() != null;
    this.paddedInPart = csv.trim() == null && !layout.trims() && header.hasPadding();
  }

  void add(CsvRow row) throws BadInputException {
    repeatedHeader.refuse(row, cellsAbove == 0);
    refuseRestOfRowAbove(row);
    refuseTwoReadings(row);
    cellsAbove = row.size();
    Complaint problem = header.problemWith(row);
    if (problem == null) {
      footer.good(row);
      orders.good(row);
    } else {
      footer.bad(row, row.hasNulBytes() ? NulBytes.COMPLAINT : problem, fault(row));
    }
  }

  /** Where rows end in empty columns, both halves of one may pass for whole. */
  private void refuseRestOfRowAbove(CsvRow row) throws BadInputException {
    if (cellsAbove > 1
        && row.size() > 1
        && cellsAbove + row.size() - 1 == header.names().size()
        && row.filled() == 1) {
      throw new BadInputException(
          row.line(),
          "this line may be the rest of the row above",
          "if a cell holds a line end, quote it, and otherwise give both rows all their"
              + " separators");
    }
  }

  private FooterGuess.Fault fault(CsvRow row) {
    int missing = header.names().size() - row.size();
    return missing < 0
        ? FooterGuess.Fault.WIDE
        : missing > 0 && row.filled() == 1 ? FooterGuess.Fault.PIECE : FooterGuess.Fault.NARROW;
  }

  private void refuseTwoReadings(CsvRow row) throws BadInputException {
    if (!quoteIsNamed && row.isAlsoSeveralRows(header.separator(), header.names().size())) {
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
