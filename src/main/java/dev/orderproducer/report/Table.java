package dev.orderproducer.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** Rows in aligned columns. */
final class Table {
  private Table() {}

  /**
   * Each letter of {@code sides} shows one column, which l aligns to the left and r to the right.
   */
  static List<String> lines(List<List<?>> rows, String sides) {
    String format =
        IntStream.range(0, sides.length())
            .mapToObj(
                column ->
                    (sides.charAt(column) == 'l' ? "%-" : "%")
                        + rows.stream()
                            .mapToInt(row -> String.valueOf(row.get(column)).length())
                            .max()
                            .orElse(1)
                        + "s")
            .collect(joining("  "));
    return rows.stream().map(row -> String.format(format, row.toArray()).stripTrailing()).toList();
  }
}
