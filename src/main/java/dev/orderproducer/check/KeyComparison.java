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

  /** A run that compares no keys has none, and sends every new order. */
  KeyComparison(Terms terms, Optional<SentKeys> sent) {
    this.oncePer = terms.oncePer();
    this.keyHasSeveralFields = terms.flags().keyHasSeveralFields();
    this.sent = sent.orElse(null);
    sent.ifPresent(SentKeys::beginFile);
  }

  boolean sends(Order order, Row row) {
    if (sent == null) {
      return true;
    }
    noteShape(order, row);
    if (order.key() == null) {
      firstWithoutKey = firstWithoutKey != null ? firstWithoutKey : row.place();
      return false;
    }
    Sighting seen = sent.see(order);
    OncePer.Action action = oncePer.actionOn(seen);
    switch (action) {
      case SEND -> {}
      case SKIP -> countSkipped(seen);
      case REFUSE ->
          firstRepeat =
              firstRepeat != null ? firstRepeat : new KeyFindings.Repeat(order, row.place(), seen);
    }
    return action == OncePer.Action.SEND;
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

  private void countSkipped(Sighting seen) {
    sentByEarlierRuns += seen.sender() == Sighting.Sender.EARLIER_RUN ? 1 : 0;
    sentByThisRun += seen.sender() == Sighting.Sender.EARLIER_RUN ? 0 : 1;
    changed += seen.sameValue() ? 0 : 1;
  }

  KeyFindings findings() {
    return new KeyFindings(
        new Skipped(sentByEarlierRuns, sentByThisRun, changed),
        Optional.ofNullable(firstRepeat),
        Optional.ofNullable(firstWithoutKey),
        Optional.ofNullable(shape),
        Optional.ofNullable(firstOfOtherKeyTypes));
  }
}
