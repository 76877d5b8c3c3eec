package dev.orderproducer.check;

import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.FixedFlags;
import dev.orderproducer.problem.Problem;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps a problem from advising a flag that the load would refuse.
 *
 * @param fixedFlags those that the load keeps once it has begun
 * @param gapsWereUnknown whether its checkpoint does not say which rows were set aside
 */
public record LoadAdvice(
    String loadId, Set<String> fixedFlags, boolean hasBegun, boolean gapsWereUnknown) {
  public static final LoadAdvice NONE = new LoadAdvice("", Set.of(), false, false);

  /** Words a problem for a reader whose load will have begun by then, as a reject's reader has. */
  public Problem onceBegun(Problem problem) {
    return problem.within(
        new FixedFlags(
            loadId,
            flag -> fixedFlags.contains(flag.name()) && !flag.value().equals(Optional.of("0"))));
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
                .advising(
                    problem
                        .complaint()
                        .advice()
                        .joined(
                            "; ",
                            Advice.of(
                                "but if the load's rejects file names this line, delete the line,"
                                    + " or finish with release 0.2.0"))))
        : problem;
  }
}
