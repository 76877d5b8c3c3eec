package dev.orderproducer.check;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.problem.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Keeps a problem from advising a flag that the load would refuse.
 *
 * @param fixedFlags those that the load keeps once it has begun
 * @param gapsWereUnknown whether its checkpoint does not say which rows were set aside
 */
public record LoadAdvice(
    String loadId, Set<String> fixedFlags, boolean hasBegun, boolean gapsWereUnknown) {
  public static final LoadAdvice NONE = new LoadAdvice("", Set.of(), false, false);

  private static final Pattern FLAG = Pattern.compile("--[a-z-]+( 0\\b)?");

  /** Any load may gain these flags, since they change no order that it has accepted. */
  private static final Map<String, String> ALWAYS_ALLOWED =
      Map.of(
          "--drop-unknown", ", or leave such fields out with --drop-unknown",
          "--skip-footer 0", ", or if all rows are orders, give --skip-footer 0");

  /** For a problem that is told while the load has begun, or is about to. */
  public Problem onceBegun(Problem problem) {
    List<String> advised =
        FLAG.matcher(problem.complaint().advice())
            .results()
            .map(MatchResult::group)
            .distinct()
            .toList();
    if (Collections.disjoint(advised, fixedFlags)) {
      return problem;
    }
    String allowed =
        advised.stream().map(flag -> ALWAYS_ALLOWED.getOrDefault(flag, "")).collect(joining());
    return new Problem(
        problem.place(),
        problem
            .complaint()
            .advising(
                "load "
                    + loadId
                    + " must keep the flags that it began with, so mend the file"
                    + allowed));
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
            problem
                .complaint()
                .alsoAdvising(
                    "but if the load's rejects file names this line, delete the line, or finish"
                        + " with release 0.2.0"))
        : problem;
  }
}
