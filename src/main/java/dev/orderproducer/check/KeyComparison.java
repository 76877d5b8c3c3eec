package dev.orderproducer.check;

import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.Sighting;
import dev.orderproducer.ledger.StoredKeys;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Place;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds each new order of one input against the keys that its feed has sent. */
public final class KeyComparison {
  /** An order whose key came again, where the choice of {@code --once-per} does not allow that. */
  public record Repeat(Order order, Place place, Sighting seen) {}

  private final OncePer oncePer;
  private final @Nullable SentKeys sent;
  private @Nullable Repeat firstRepeat;
  private @Nullable Place firstWithoutKey;
  private Row.@Nullable Notation notation;
  private long sentByEarlierRuns;
  private long sentByThisRun;
  private long changed;

  /** A run that compares no keys has none, and sends every new order. */
  public KeyComparison(OncePer oncePer, Optional<SentKeys> sent) {
    this.oncePer = oncePer;
    this.sent = sent.orElse(null);
    sent.ifPresent(SentKeys::beginFile);
  }

  boolean sends(Order order, Row row) {
    if (sent == null) {
      return true;
    }
    notation = row.notation();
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
          firstRepeat = firstRepeat != null ? firstRepeat : new Repeat(order, row.place(), seen);
    }
    return action == OncePer.Action.SEND;
  }

  private void countSkipped(Sighting seen) {
    sentByEarlierRuns += seen.sender() == Sighting.Sender.EARLIER_RUN ? 1 : 0;
    sentByThisRun += seen.sender() == Sighting.Sender.EARLIER_RUN ? 0 : 1;
    changed += seen.sameValue() ? 0 : 1;
  }

  Skipped skipped() {
    return new Skipped(sentByEarlierRuns, sentByThisRun, changed);
  }

  public Optional<Repeat> firstRepeat() {
    return Optional.ofNullable(firstRepeat);
  }

  public Optional<Place> firstWithoutKey() {
    return Optional.ofNullable(firstWithoutKey);
  }

  /** The format that made the compared keys of several fields, as {@link StoredKeys} names it. */
  public Optional<String> format() {
    return Optional.ofNullable(notation).map(own -> own == Row.Notation.JSON ? "json" : "csv");
  }
}
