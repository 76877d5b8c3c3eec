package dev.orderproducer.publish.outcome;

import dev.orderproducer.lifecycle.FailureException;

/** Another producer has taken over the transactional id. It may be a {@code forget}. */
public final class FencedException extends FailureException {
  public FencedException(String message, Throwable cause) {
    super(message, cause);
  }
}
