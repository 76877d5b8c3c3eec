package dev.orderproducer.publish;

import dev.orderproducer.cluster.Stop;
import dev.orderproducer.order.Refusal;

/** How a run ended. */
public sealed interface Outcome {

  /** The outcome of a failure before the first send. */
  static Unfinished beforeSending(Throwable cause, String why, Stop stop) {
    return nothingCommitted(new Trouble(cause, why, "Nothing was sent."), stop);
  }

  static Unfinished nothingCommitted(Trouble trouble, Stop stop) {
    if (stop.requested()) {
      return new Signalled(trouble);
    }
    return trouble.cause() instanceof Refusal ? new Refused(trouble) : new Failed(trouble);
  }

  /** Every order is committed. */
  record Committed() implements Outcome {}

  /** Earlier runs of the load committed every order. */
  record AlreadyLoaded() implements Outcome {}

  /** The input held no orders. */
  record Empty() implements Outcome {}

  /** The orders were sent and then aborted, as asked. */
  record Aborted() implements Outcome {}

  /** The run did not do all that was asked, or cannot tell. */
  sealed interface Unfinished extends Outcome {
    Trouble trouble();
  }

  /** A commit was asked for and not confirmed. */
  record Unknown(Trouble trouble) implements Unfinished {}

  /** The run committed part of a load. */
  record Partial(Trouble trouble) implements Unfinished {}

  /** A signal stopped the run, and it committed nothing. */
  record Signalled(Trouble trouble) implements Unfinished {}

  /** The flags, the input or the topics are wrong, and nothing was committed. */
  record Refused(Trouble trouble) implements Unfinished {}

  /** Anything else went wrong, and the run committed nothing. */
  record Failed(Trouble trouble) implements Unfinished {}

  /**
   * What the user is told.
   *
   * @param why the cause and its cure
   * @param state what is in Kafka now, and what to do next
   */
  record Trouble(Throwable cause, String why, String state) {}
}
