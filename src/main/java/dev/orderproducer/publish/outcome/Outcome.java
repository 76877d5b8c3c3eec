package dev.orderproducer.publish.outcome;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.lifecycle.StoppedException;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** How a run ended. */
public sealed interface Outcome {

  /** The outcome of a run that returned. */
  static Outcome of(Totals totals) {
    if (totals.pending() != 0) {
      throw new IllegalStateException(
          "The run ended with " + totals.pending() + " orders unaccounted for");
    }
    if (totals.committed() > 0) {
      return new Committed();
    }
    return totals.orders() == 0 ? new Empty() : new AlreadyLoaded();
  }

  /** The outcome of a run that threw. Finding out why may take time, and is not always needed. */
  static Outcome of(
      Totals totals, LastTransaction last, Throwable cause, Function<Throwable, String> why) {
    Optional<String> unconfirmed =
        last instanceof LastTransaction.AbortUnconfirmed abort
            ? Optional.of(abort.warning())
            : Optional.empty();
    if (cause instanceof AbortRequestedException) {
      return new Aborted(unconfirmed);
    }
    if (last instanceof LastTransaction.InDoubt doubt) {
      return new Unknown(
          new ErrorReport(
              cause, why.apply(cause), "The commit is in doubt. " + doubt.howToFindOut()));
    }
    if (totals.committed() > 0 && totals.pending() == 0 && totals.refusedFiles() == 0) {
      return new Committed();
    }
    String aborted =
        totals.commits().aborts() == 0
            ? ""
            : " read_uncommitted readers may see orders that were sent and not committed."
                + unconfirmed.map(" "::concat).orElse("");
    if (totals.committed() > 0) {
      return new Partial(
          new ErrorReport(cause, why.apply(cause), partialState(totals, cause) + aborted));
    }
    ErrorReport error =
        new ErrorReport(
            cause,
            why.apply(cause),
            aborted.isEmpty() ? "Nothing was sent." : "This run committed nothing." + aborted);
    if (cause instanceof StoppedException) {
      return new Signalled(error);
    }
    return cause instanceof RefusalException ? new Refused(error) : new Failed(error);
  }

  private static String partialState(Totals totals, Throwable cause) {
    if (totals.pending() == 0) {
      return "All other orders are committed.";
    }
    return "%s of %s orders are committed%s"
        .formatted(
            totals.orders() - totals.pending(),
            totals.orders(),
            cause instanceof FencedException ? "." : "; the same command sends the rest.");
  }

  /** Scripts know an outcome by its type's name, as in already-loaded. */
  default String name() {
    String type = this instanceof Signalled ? "Failed" : getClass().getSimpleName();
    return type.replaceAll("\\B(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
  }

  /** Every order is committed. */
  record Committed() implements Outcome {}

  /** Earlier runs of the load committed every order. */
  record AlreadyLoaded() implements Outcome {}

  /** Nothing stands in the way of the run, and nothing was written. */
  record Planned() implements Outcome {}

  /** The input held no orders. */
  record Empty() implements Outcome {}

  /** The orders were sent and then aborted, as asked. */
  record Aborted(Optional<String> warning) implements Outcome {}

  /** The run did not do all that was asked, or cannot tell. */
  sealed interface Unfinished extends Outcome {
    ErrorReport error();
  }

  /** A commit was asked for and not confirmed. */
  record Unknown(ErrorReport error) implements Unfinished {}

  /** The run committed part of a load. */
  record Partial(ErrorReport error) implements Unfinished {}

  /** A signal stopped the run, and it committed nothing. */
  record Signalled(ErrorReport error) implements Unfinished {}

  /** The flags, the input or the topics are wrong, and nothing was committed. */
  record Refused(ErrorReport error) implements Unfinished {}

  /** Anything else went wrong, and the run committed nothing. */
  record Failed(ErrorReport error) implements Unfinished {}

  /**
   * What the user is told.
   *
   * @param why the cause and its cure
   * @param state what is in Kafka now, and what to do next
   */
  record ErrorReport(Throwable cause, String why, String state) {}
}
