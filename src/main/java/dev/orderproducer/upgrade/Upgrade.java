package dev.orderproducer.upgrade;

import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.RejectFinder;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.store.StoredLoad;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A load's ledger with all that only its inputs can show of earlier releases' work.
 *
 * @param loadsCounted the ids of the loads whose records it rests on
 */
public record Upgrade(Ledger ledger, Set<String> loadsCounted) {

  public static Upgrade of(
      StoredLoad stored,
      Terms terms,
      List<OrderSource> inputs,
      RejectFinder rejectFinder,
      StopSignal stop) {
    Ledger ledger = stored.ledger();
    if (!terms.usesCheckpoints()) {
      return new Upgrade(ledger, Set.of(ledger.loadId()));
    }
    // A file that could not be opened has no name, and is refused when its turn comes.
    List<OrderSource> files = inputs.stream().filter(input -> input.fileName() != null).toList();
    SeparateLoads separate = new SeparateLoads(ledger, stored.separateLoads());
    List<Checkpoint> all = new ArrayList<>(separate.candidates());
    all.addAll(ledger.checkpoints());
    List<Checkpoint> respelled = new Respelling(ledger, rejectFinder, stop).of(all, files);
    Ledger current = separate.addTo(respelled, terms, files, rejectFinder, stop);

    Set<String> ids = new HashSet<>(Set.of(ledger.loadId()));
    current.takenOver().forEach(checkpoint -> ids.add(checkpoint.loadId()));
    if (terms.isFeed()) {
      files.forEach(file -> ids.add(SeparateLoads.idFor(ledger.loadId(), file)));
    }
    return new Upgrade(current, ids);
  }
}
