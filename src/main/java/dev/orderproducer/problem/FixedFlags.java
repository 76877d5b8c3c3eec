package dev.orderproducer.problem;

import java.util.function.Predicate;

/**
 * The changes to its flags that a load would refuse, and that no message may therefore advise.
 *
 * @param refused tells whether the load would refuse a run that follows a remedy
 */
public record FixedFlags(String loadId, Predicate<Remedy.Flag> refused) {
  /** Every flag is free in a run that is no load, and until a load's first commit. */
  public static final FixedFlags NONE = new FixedFlags("", remedy -> false);

  boolean forbid(Remedy.Flag remedy) {
    return refused.test(remedy);
  }
}
