package dev.orderproducer.wording;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a mistyped one was meant to be. */
public final class Spelling {
  private static final int MAX_CHARS = 200;

  private Spelling() {}

  /** Empty if none is near enough to be a slip. Letter case does not count. */
  public static Optional<String> nearest(String typed, Collection<String> names) {
    Function<String, Integer> distance =
        name ->
            LevenshteinDistance.getDefaultInstance()
                .apply(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
    return names.stream()
        .filter(
            name ->
                typed.length() <= MAX_CHARS
                    && distance.apply(name) <= Math.max(2, typed.length() / 3))
        .min(Comparator.comparing(distance).thenComparing(name -> name));
  }
}
