package dev.orderproducer.input.csv;

import dev.orderproducer.input.FooterOptions;
import dev.orderproducer.input.text.BadInputException;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Quoted;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Finds the footer that {@code --footer} or {@code --skip-footer} declares, and holds it to them.
 */
final class DeclaredFooter {
  private final FooterOptions options;
  private final boolean fileIsGrowing;
  private final CsvHeader header;
  private final SummaryRows summaries;
  private final LastRows last = new LastRows();
  private long rows;
  private long rowsUpToLastOrder;
  private long lineOfLastOrder;

  DeclaredFooter(FooterOptions options, boolean fileIsGrowing, CsvHeader header) {
    this.options = options;
    this.fileIsGrowing = fileIsGrowing;
    this.header = header;
    this.summaries = new SummaryRows(header);
  }

  /** Takes each row under the header, in turn. */
  void add(CsvRow row) {
    boolean isOrder =
        header.problemWith(row) == null ? !summaries.isSummary(row) : summaries.hasNumericKey(row);
    last.add(row, isOrder);
    rows++;
    if (isOrder) {
      rowsUpToLastOrder = rows;
      lineOfLastOrder = row.line();
    }
  }

  /** How many of the rows stand above the footer. */
  long rowsAbove() throws BadInputException {
    return rows - (options.rows() != null ? counted(options.rows()) : named());
  }

  LastRows lastRows() {
    return last;
  }

  private long counted(long footer) throws BadInputException {
    if (footer > rows) {
      throw new BadInputException(
          0,
          "--skip-footer %s is more than the file has rows under its header, which is only %s"
              .formatted(footer, rows),
          "check the number, and that the export is complete");
    }
    if (options.isForFeed() && rowsUpToLastOrder > rows - footer) {
      OptionalLong start = last.startOfLast(footer);
      Advice naming =
          (start.isEmpty() || fileIsGrowing
                  ? Optional.<String>empty()
                  : last.flagsForFooterFrom(start.getAsLong()))
              .map(
                  flags -> Advice.flag("--footer", "if it is a footer, give " + flags + " instead"))
              .orElse(
                  Advice.of(
                      "if it is a footer, cut that off before the load and leave the flag out"));
      throw new BadInputException(
          lineOfLastOrder,
          "--skip-footer would drop this row, which may be an order",
          naming.joined(
              ". ",
              Advice.flag(
                  "--skip-footer",
                  "0",
                  "If the file is complete and has no footer, send it alone with --skip-footer 0,"
                      + " and archive it")));
    }
    return footer;
  }

  private long named() throws BadInputException {
    long start = Long.MAX_VALUE;
    for (String text : options.texts()) {
      start = Math.min(start, onlyMatch(text).line());
    }
    List<LastRows.Seen> footer = last.from(start);
    for (LastRows.Seen row : footer) {
      if (row.isOrder() && options.texts().stream().noneMatch(row::matches)) {
        throw new BadInputException(
            row.line(),
            "this row may be an order, and it stands in the footer that starts on line " + start,
            Advice.of("if it is one, move it above the footer")
                .otherwise(last.toDropFrom(start, "")));
      }
    }
    return footer.size();
  }

  private LastRows.Seen onlyMatch(String text) throws BadInputException {
    List<LastRows.Seen> matches = last.matching(text);
    if (matches.isEmpty()) {
      throw new BadInputException(
          0,
          "none of the last %s rows starts with the footer %s"
              .formatted(LastRows.SEARCHED, Quoted.of(text)),
          "check that the export is complete, and that --footer has whole words");
    }
    if (matches.size() > 1) {
      throw new BadInputException(
          matches.get(0).line(),
          "--footer %s matches this row and the one on line %s"
              .formatted(Quoted.forShell(text), matches.get(1).line()),
          Advice.flag("--footer", "give a longer text that starts only one row")
              .or("cut the footer off before the load"));
    }
    return matches.get(0);
  }
}
