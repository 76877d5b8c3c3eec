package dev.orderproducer.ledger;

import java.util.Optional;

/** How far an input starts with committed orders. */
public sealed interface Match {
  Survey survey();

  /** The input starts with no checkpoint's orders. */
  record New(Survey survey) implements Match {}

  /** The input has other orders than the only checkpoint that it may go on from. */
  record Differs(Survey survey, Checkpoint from) implements Match {}

  /** The input starts with a checkpoint's orders. */
  sealed interface Started extends Match {
    /** The longest checkpoint, which an earlier input of this run may have yet to commit. */
    Prefix start();

    /** The longest one that earlier runs have committed. */
    Optional<Prefix> committed();
  }

  /** The input has further rows, which may be new orders, mends or rejects. */
  record Continues(Survey survey, Prefix start, Optional<Prefix> committed) implements Started {}

  /** The input has no rows but the checkpoint's orders, so nothing is left to check. */
  record Loaded(Survey survey, Prefix start, Optional<Prefix> committed) implements Started {}

  default Optional<Prefix> prefix() {
    return this instanceof Started started ? Optional.of(started.start()) : Optional.empty();
  }

  default Optional<Prefix> committedPrefix() {
    return this instanceof Started started ? started.committed() : Optional.empty();
  }

  /** The orders that must not be sent. Of an input that differs, any order may be committed. */
  default Positions covered() {
    return this instanceof Differs
        ? Positions.ALL
        : prefix().map(Prefix::covered).orElse(Positions.NONE);
  }

  default long coveredOrders() {
    return prefix().map(Prefix::orders).orElse(0L);
  }

  default boolean hasUncoveredOrders() {
    return survey().orders() > coveredOrders();
  }
}
