package dev.orderproducer.input.text;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.order.UnfinishedRow;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import dev.orderproducer.problem.Problem;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the reads of a growing file have found at its end, and whether that can still be finished.
 */
final class GrowingEnd {
  /** A row that has not changed for this long has lost its writer. */
  private static final Duration PATIENCE = Duration.ofHours(1);

  /** A quote that stays open for more lines than this is a stray one. */
  private static final int MAX_LINES_IN_ROW = 100;

  private final String file;
  private final boolean isStale;
  private @Nullable UnfinishedRow row;
  private WholeLines.@Nullable End end;
  private long lineOfOpenQuote;

  GrowingEnd(String file, Instant modified) {
    this.file = file;
    this.isStale = modified.plus(PATIENCE).isBefore(Instant.now());
  }

  InputStream wholeLinesOf(InputStream in) {
    return new WholeLines(in, lineOfOpenQuote, this::reachedEnd);
  }

  private void reachedEnd(WholeLines.End read) {
    end = read;
    if (lineOfOpenQuote > 0) {
      row = openQuote(read.bytesFromLine().getOrDefault(lineOfOpenQuote, 0L), read);
    } else if (read.withheldBytes() > 0) {
      row =
          unfinished(
              read.withheldBytes(),
              read.lineAfterLastLineFeed(),
              isStale,
              new Complaint(
                  "the last row has no line end, and the file has not changed for an hour",
                  "if the row is complete, add a line end, and if it is cut short, mend or delete"
                      + " it"));
    }
  }

  /** Returns false if the file must be read once more, to measure the row. */
  boolean quoteStaysOpenFrom(long line) {
    lineOfOpenQuote = line;
    WholeLines.End read = requireNonNull(end);
    reachedEnd(read);
    return read.bytesFromLine().containsKey(line);
  }

  private UnfinishedRow openQuote(long bytes, WholeLines.End read) {
    return unfinished(
        bytes,
        lineOfOpenQuote,
        isStale || read.lineAfterLastLineFeed() - lineOfOpenQuote > MAX_LINES_IN_ROW,
        new Complaint(
            "a quote opens in this row and never closes, so nothing from here on is sent",
            "mend the row"));
  }

  private UnfinishedRow unfinished(long bytes, long line, boolean isStuck, Complaint why) {
    return new UnfinishedRow(
        bytes, isStuck ? Optional.of(new Problem(new Place(file, line), why)) : Optional.empty());
  }

  Optional<UnfinishedRow> row() {
    return Optional.ofNullable(row);
  }
}
