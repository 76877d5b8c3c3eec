package dev.orderproducer.input.csv;

import dev.orderproducer.input.FooterOptions;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Watches for a summary under a file's last order. It never drops one by itself: it holds back the
 * problems of the last few rows, so that they can name the flag that drops the whole footer.
 */
final class FooterGuess {
  private static final int MAX_ROWS = 10;
  private static final Advice NO_FOOTER =
      Advice.flag("--skip-footer", "0", "if all rows are orders, give --skip-footer 0");

  /** What is wrong with a row, and what that says of its neighbours. */
  enum Fault {
    /** A row that is too short, or has no key, may be part of a footer. */
    NARROW,
    WIDE,
    /** A short line with one filled cell, which may also be a piece of the row above or below. */
    PIECE
  }

  private record BadRow(CsvRow row, Complaint problem, boolean alone) {}

  /** Some rows at the end of what has been read. */
  private static final class Tail {
    long line;
    long rows;
    long bad;

    void add(CsvRow row, boolean isBad) {
      line = rows++ == 0 ? row.line() : line;
      bad += isBad ? 1 : 0;
    }
  }

  private final TextFile file;
  private final OrderSink sink;
  private final RowSink orders;
  private final CsvHeader header;
  private final SummaryRows summaries;

  /** Only a feed keeps them, because only it refuses to skip rows that may be orders. */
  private final @Nullable LastRows lastRows;

  private final Deque<BadRow> heldBack = new ArrayDeque<>();

  /** The rows that do not look like orders, and those under the first blank line. */
  private final Tail odd = new Tail();

  private final Tail apart = new Tail();

  private boolean hasSummary;
  private boolean doubleSpaced = true;
  private long nextLine;

  FooterGuess(
      TextFile file, CsvHeader header, FooterOptions options, OrderSink sink, RowSink orders) {
    this.lastRows = options.isForFeed() ? new LastRows() : null;
    this.header = header;
    this.summaries = new SummaryRows(header);
    this.orders = orders;
    this.file = file;
    this.sink = sink;
  }

  /**
   * Call this before the row's order is handed on, so that problems stay in the input's sequence.
   */
  void good(CsvRow row) {
    release(0);
    boolean summary = summaries.isSummary(row);
    // Bad rows above the totals are likelier orders than part of the footer.
    odd.rows = summary && !hasSummary ? 0 : odd.rows;
    hasSummary = summary;
    seen(row, false, hasSummary);
  }

  void bad(CsvRow row, Complaint problem, Fault fault) {
    if ((row.hasNulBytes() && !hasSummary)
        || (fault != Fault.PIECE && header.blankKey(row) >= 0 && orders.hasItem(row))) {
      noFooterIncludes(row, problem);
      return;
    }
    boolean isOdd = fault != Fault.WIDE || hasSummary;
    seen(row, true, isOdd);
    heldBack.add(new BadRow(row, problem, fault != Fault.PIECE));
    release(isOdd ? MAX_ROWS : 0);
  }

  /** Skipping such a row would lose an item, or an order that follows NUL bytes. */
  private void noFooterIncludes(CsvRow row, Complaint problem) {
    release(0);
    seen(row, true, false);
    hasSummary = false;
    apart.rows = 0;
    apart.bad = 0;
    orders.bad(row, problem);
  }

  private void seen(CsvRow row, boolean isBad, boolean isOdd) {
    if (lastRows != null) {
      lastRows.add(row, isBad ? summaries.hasNumericKey(row) : !isOdd);
    }
    boolean gap = nextLine > 0 && row.line() > nextLine;
    doubleSpaced &= gap || nextLine == 0;
    nextLine = row.lastLine() + 1;
    if (gap || apart.rows > 0) {
      apart.add(row, isBad);
    }
    if (isOdd) {
      odd.add(row, isBad);
    } else {
      odd.rows = 0;
    }
  }

  void release(int kept) {
    while (heldBack.size() > kept) {
      report(heldBack.remove());
    }
  }

  private void report(BadRow bad) {
    if (bad.alone()) {
      orders.bad(bad.row(), bad.problem());
    } else {
      sink.problem(file.at(bad.row().line()), bad.problem());
    }
  }

  private String looksLikeTotals() {
    return (odd.rows == 1 ? "the last row looks" : "the last " + odd.rows + " rows look")
        + " like a sheet's totals";
  }

  private Advice skipping(String condition, Tail footer) {
    if (lastRows == null || lastRows.from(footer.line).stream().noneMatch(LastRows.Seen::isOrder)) {
      return Advice.flag("--skip-footer", condition + "give --skip-footer " + footer.rows);
    }
    return file.isGrowing()
        ? LastRows.toCutOff(condition)
        : lastRows.toDropFrom(footer.line, condition);
  }

  /** Ends a table whose footer has been named, perhaps without its first rows. */
  void endAbove(LastRows withFooter) {
    if (!hasSummary) {
      return;
    }
    orders.end();

    var unused =
        sink.problemUnlessCommitted(
            file.at(odd.line),
            new Complaint(
                "above the footer, " + looksLikeTotals(),
                withFooter
                    .toDropFrom(odd.line, "if the footer starts here, ")
                    .otherwise(
                        Advice.flag(
                            "--skip-footer",
                            "count the footer's rows with --skip-footer instead"))));
  }

  void end(boolean endsWithLineEnd) {
    // A footer that a blank line sets apart may have rows that look like orders.
    boolean setApart =
        !doubleSpaced
            && apart.rows <= MAX_ROWS
            && apart.rows > odd.rows
            && apart.bad + odd.rows > 0;
    Tail footer = setApart ? apart : odd;
    if (footer.rows == 0 || footer.rows > MAX_ROWS) {
      return;
    }
    Advice skipping =
        skipping("if what starts on line %s is a footer, ".formatted(footer.line), footer)
            .joined(
                ", ",
                setApart && odd.rows > 0
                    ? skipping("if it starts only on line %s, ".formatted(odd.line), odd)
                    : Advice.NONE);
    if (hasSummary) {
      orders.end();
      if (sink.problemUnlessCommitted(
          file.at(odd.line),
          new Complaint(looksLikeTotals(), skipping.joined(", and ", NO_FOOTER)))) {
        heldBack.clear();
      }
    } else if (!heldBack.isEmpty()) {
      BadRow first = heldBack.remove();
      boolean mayBeFooter =
          !orders.continues(first.row()) && !(first.alone() && orders.hasItem(first.row()));
      Advice asLastRow =
          Advice.of(first.alone() ? "" : "if a cell holds a line end, quote it")
              .joined("; ", mayBeFooter ? skipping : Advice.NONE)
              .joined(
                  mayBeFooter ? ", and otherwise " : "; ",
                  Advice.of("check that the export is complete"))
              .joined(", and ", setApart ? NO_FOOTER : Advice.NONE);
      report(
          new BadRow(
              first.row(),
              first.problem().advising(asLastRow),
              first.alone() && endsWithLineEnd && !setApart));
    } else if (apart.bad < apart.rows) {
      sink.problem(
          file.at(apart.line),
          new Complaint(
              "a blank line sets the last rows apart, and not all of them are orders",
              skipping.joined(", and ", NO_FOOTER)));
    }
  }
}
