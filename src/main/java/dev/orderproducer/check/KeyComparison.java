package dev.orderproducer.check;

import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.Shape;
import dev.orderproducer.ledger.Sighting;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Place;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds each new order of one input against the keys that its feed has sent. */
final class KeyComparison {
  private final OncePer oncePer;
  private final @Nullable SentKeys sent;
  private KeyFindings.@Nullable Repeat firstRepeat;
  private @Nullable Place firstWithoutKey;
  private final boolean keyHasSeveralFields;
  private @Nullable Shape shape;
  private @Nullable Place firstOfOtherKeyTypes;
  private long sentByEarlierRuns;
  private long sentByThisRun;
  private long changed;
  private @Nullable Place firstChanged;

  // What is known of the order that was judged last, if it has a key, and what follows from that.
  private @Nullable Sighting seen;
  private OncePer.Action action = OncePer.Action.SEND;

  /** A run that compares no keys has none, and sends every new order. */
  KeyComparison(Terms terms, Optional<SentKeys> sent) {
    this.oncePer = terms.oncePer();
    this.keyHasSeveralFields = terms.flags().keyHasSeveralFields();
    this.sent = sent.orElse(null);
    sent.ifPresent(SentKeys::beginFile);
  }

  /** What is to become of a new order, unless it turns out to be bad. */
  enum Verdict {
    SEND_NEW,
    /** Its key has been sent with another value. */
    SEND_UPDATE,
    /** It has been sent just as it is, so it needs no check. */
    SKIP_UNCHANGED,
    DO_NOT_SEND
  }

  boolean isActive() {
    return sent != null;
  }

  Verdict judge(Order order) {
    seen = null;
    if (sent == null) {
      return Verdict.SEND_NEW;
    }
    if (order.key() == null) {
      return Verdict.DO_NOT_SEND;
    }
    seen = sent.see(order);
    action = oncePer.actionOn(seen);
    if (action == OncePer.Action.SEND) {
      return seen.sender() == Sighting.Sender.NOBODY ? Verdict.SEND_NEW : Verdict.SEND_UPDATE;
    }
    return action == OncePer.Action.SKIP && seen.sameValue()
        ? Verdict.SKIP_UNCHANGED
        : Verdict.DO_NOT_SEND;
  }

  /** Counts the order that was judged last, which has turned out to be a good one. */
  void count(Order order, Row row) {
    if (sent == null) {
      return;
    }
    noteShape(order, row);
    if (seen == null) {
      firstWithoutKey = firstWithoutKey != null ? firstWithoutKey : row.place();
      return;
    }
    switch (action) {
      case SEND -> sent.settle(true);
      case SKIP -> {
        sent.settle(false);
        countSkipped(seen, row);
      }
      case REFUSE_FILE, REFUSE_RUN ->
          firstRepeat =
              firstRepeat != null
                  ? firstRepeat
                  : new KeyFindings.Repeat(order, row.place(), seen, action);
    }
  }

  private void noteShape(Order order, Row row) {
    if (shape == null) {
      shape = Shape.of(order, row);
    } else if (keyHasSeveralFields
        && shape.isJson()
        && firstOfOtherKeyTypes == null
        && !shape.keyTypes().equals(Shape.keyTypesOf(order))) {
      firstOfOtherKeyTypes = row.place();
    }
  }

  private void countSkipped(Sighting seen, Row row) {
    sentByEarlierRuns += seen.sender() == Sighting.Sender.EARLIER_RUN ? 1 : 0;
    sentByThisRun += seen.sender() == Sighting.Sender.EARLIER_RUN ? 0 : 1;
    if (!seen.sameValue() && changed++ == 0) {
      firstChanged = row.place();
    }
  }

  KeyFindings findings() {
    return new KeyFindings(
        new Skipped(sentByEarlierRuns, sentByThisRun, changed),
        Optional.ofNullable(firstChanged),
        Optional.ofNullable(firstRepeat),
        Optional.ofNullable(firstWithoutKey),
        Optional.ofNullable(shape),
        Optional.ofNullable(firstOfOtherKeyTypes));
  }
}
