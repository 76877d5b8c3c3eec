package dev.orderproducer.input.csv;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Quoted;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.commons.lang3.StringUtils;

/** The rows at the end of a table, among which {@code --footer} looks for its texts. */
final class LastRows {
  static final int SEARCHED = 20;
  private static final int KEPT_CHARS = 1000;

  /**
   * @param start the beginning of its first cell that is not empty
   * @param isOrder whether it would be accepted as an order, or looks like a damaged one
   */
  record Seen(long line, String start, boolean isOrder) {
    boolean matches(String text) {
      return start.regionMatches(true, 0, text, 0, text.length()) && !isWithinWord(text.length());
    }

    private boolean isWithinWord(int end) {
      return end > 0
          && end < start.length()
          && Character.isLetterOrDigit(start.codePointBefore(end))
          && Character.isLetterOrDigit(start.codePointAt(end));
    }

    /** The words before its first digit, which tomorrow's file will have too. */
    private String label() {
      int end = StringUtils.indexOfAny(start + "0", "0123456789");
      while (isWithinWord(end)) {
        end--;
      }
      return start.substring(0, end).strip();
    }
  }

  private final Deque<Seen> rows = new ArrayDeque<>();

  void add(CsvRow row, boolean isOrder) {
    if (rows.size() == SEARCHED) {
      rows.remove();
    }
    rows.add(
        new Seen(
            row.line(),
            StringUtils.left(row.cell(row.firstFilled()).strip(), KEPT_CHARS),
            isOrder));
  }

  List<Seen> matching(String text) {
    return rows.stream().filter(row -> row.matches(text)).toList();
  }

  /** The rows from a line on. */
  List<Seen> from(long line) {
    return rows.stream().filter(row -> row.line() >= line).toList();
  }

  /**
   * The line on which a footer of this many rows starts, if all of them are among those searched.
   */
  OptionalLong startOfLast(long count) {
    return count > rows.size()
        ? OptionalLong.empty()
        : OptionalLong.of(List.copyOf(rows).get(rows.size() - (int) count).line());
  }

  /** How to leave out the footer that starts on a line. Each remedy follows the condition. */
  Advice toDropFrom(long line, String condition) {
    return flagsForFooterFrom(line)
        .map(flags -> Advice.flag("--footer", condition + "give " + flags))
        .orElse(toCutOff(condition));
  }

  static Advice toCutOff(String condition) {
    return Advice.of(condition + "cut it off before the load");
  }

  /** The flags that name the whole footer from a line on, if its texts tell it from the orders. */
  Optional<String> flagsForFooterFrom(long line) {
    List<Seen> footer = from(line);
    List<String> texts =
        footer.stream()
            .filter(row -> row.line() == line || row.isOrder())
            .map(Seen::label)
            .toList();
    return !footer.isEmpty()
            && footer.get(0).line() == line
            && texts.stream().allMatch(text -> !text.isEmpty() && matching(text).size() == 1)
        ? Optional.of(
            texts.stream().map(text -> "--footer " + Quoted.forShell(text)).collect(joining(" ")))
        : Optional.empty();
  }
}
