package dev.orderproducer.check;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.order.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps a problem from advising a flag that the load would refuse. A problem reads "what is wrong;
 * what to do", and such advice is replaced whole.
 *
 * @param fixedFlags those that the load keeps once it has begun
 * @param gapsWereUnknown whether its checkpoint does not say which rows were set aside
 */
public record LoadAdvice(
    String loadId, Set<String> fixedFlags, boolean hasBegun, boolean gapsWereUnknown) {
  public static final LoadAdvice NONE = new LoadAdvice("", Set.of(), false, false);

  /** A semicolon within quotes is the user's own text. */
  private static final Pattern CAUSE =
      Pattern.compile("(?s)(?:(?<!\\w)'.*?'(?!\\w)|[^;]|;(?! ))*+");

  private static final Pattern FLAG = Pattern.compile("--[a-z-]+( 0\\b)?");

  /** Any load may gain these flags, since they change no order that it has accepted. */
  private static final Map<String, String> ALWAYS_ALLOWED =
      Map.of(
          "--drop-unknown", ", or leave such fields out with --drop-unknown",
          "--skip-footer 0", ", or if all rows are orders, give --skip-footer 0");

  /** For a problem that is told while the load has begun, or is about to. */
  public String onceBegun(String problem) {
    Matcher cause = CAUSE.matcher(problem);
    if (fixedFlags.isEmpty() || !cause.lookingAt()) {
      return problem;
    }
    List<String> advised =
        FLAG.matcher(problem.substring(cause.end()))
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    return Collections.disjoint(advised, fixedFlags)
        ? problem
        : "%s; load %s must keep the flags that it began with, so mend the file%s"
            .formatted(
                cause.group(),
                loadId,
                advised.stream()
                    .map(flag -> ALWAYS_ALLOWED.getOrDefault(flag, ""))
                    .collect(joining()));
  }

  Problem onceBegun(Problem problem) {
    return new Problem(problem.place(), onceBegun(problem.reason()));
  }

  /** For a problem that refuses the input. */
  Problem now(Problem problem) {
    return hasBegun ? onceBegun(problem) : problem;
  }

  /** Its neighbours are committed as they stand, so mending it into one of them would not do. */
  Problem amongCommitted(Problem problem) {
    return gapsWereUnknown
        ? new Problem(
            problem.place(),
            problem.reason()
                + "; but if the load's rejects file names this line, delete the line, or finish"
                + " with release 0.2.0")
        : problem;
  }
}
