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

  /** Words a problem for a reader whose load will have begun by then, as a reject's reader has. */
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
                "mend the file, since load "
                    + loadId
                    + " cannot change the flags that it began with"
                    + allowed));
  }

  /** Words a problem that refuses the input. The flags are still free if nothing is committed. */
  Problem now(Problem problem) {
    return hasBegun ? onceBegun(problem) : problem;
  }

  /**
   * A bad row among committed ones must be deleted, since mending it could change a committed
   * neighbour.
   */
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
