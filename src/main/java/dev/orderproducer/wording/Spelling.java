package dev.orderproducer.wording;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a mistyped one was meant to be. */
public final class Spelling {
  private static final int MAX_CHARS = 200;

  private Spelling() {}

  /** Empty if none is near enough to be a slip. */
  public static Optional<String> nearest(String typed, Collection<String> names) {
    if (typed.length() > MAX_CHARS) {
      return Optional.empty();
    }
    return names.stream()
        .min(
            Comparator.comparingInt((String name) -> distance(typed, name))
                .thenComparing(name -> name))
        .filter(name -> distance(typed, name) <= Math.max(2, typed.length() / 3));
  }

  /** The insertions, deletions and replacements between them, whatever the letter case. */
  private static int distance(String a, String b) {
    int[] row = IntStream.rangeClosed(0, b.length()).toArray();
    for (int i = 0; i < a.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 0; j < b.length(); j++) {
        int replaced = diagonal + (a.regionMatches(true, i, b, j, 1) ? 0 : 1);
        diagonal = row[j + 1];
        row[j + 1] = Math.min(replaced, Math.min(row[j], row[j + 1]) + 1);
      }
    }
    return row[b.length()];
  }
}
