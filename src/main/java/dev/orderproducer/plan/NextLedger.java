package dev.orderproducer.plan;

import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.check.Placement;
import dev.orderproducer.ledger.FeedHistory;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.Shape;
import dev.orderproducer.ledger.Terms;
import java.util.List;
import java.util.stream.Stream;

/** Works out the ledger as a run's first commit stores it, apart from that commit's orders. */
final class NextLedger {
  private NextLedger() {}

  static Ledger of(
      Ledger stored,
      Terms terms,
      Placement placement,
      List<MatchedInput> inputs,
      List<Delivery> deliveries) {
    Ledger next = stored.under(terms);
    next = next.with(next.settings().withPartitioner(placement.partitioner()));
    if (!terms.oncePer().comparesKeys()) {
      return next;
    }
    List<Shape> shapes =
        Stream.concat(
                MatchedInput.shapesOfCommitted(inputs),
                deliveries.stream().flatMap(delivery -> delivery.checked().keys().shape().stream()))
            .toList();
    FeedHistory history = next.history();
    // Without keys, a copy of an overwritten file could no longer be told from a new one.
    if (deliveries.stream()
        .flatMap(delivery -> delivery.checkpoint().stream())
        .anyMatch(own -> !own.replaces().isEmpty())) {
      history = history.closing(choice -> !choice.comparesKeys());
    }
    return withKeyTypes(next, terms, shapes).with(withColumns(history, terms, shapes));
  }

  private static Ledger withKeyTypes(Ledger ledger, Terms terms, List<Shape> shapes) {
    return ledger.keys().types() == null && terms.flags().keyHasSeveralFields() && !shapes.isEmpty()
        ? ledger.with(ledger.keys().withTypes(shapes.get(0).keyTypes()))
        : ledger;
  }

  /** A feed that knows an order by its whole row keeps its columns, and any other follows them. */
  private static FeedHistory withColumns(FeedHistory history, Terms terms, List<Shape> shapes) {
    List<List<String>> sets =
        shapes.stream().map(Shape::columns).filter(set -> !set.isEmpty()).toList();
    if (sets.isEmpty() || terms.sendsTombstones()) {
      return history;
    }
    if (terms.oncePer().identity != OncePer.Identity.KEY_AND_VALUE) {
      return history.withColumns(sets.get(sets.size() - 1));
    }
    return history.columns().isEmpty() ? history.withColumns(sets.get(0)) : history;
  }
}
