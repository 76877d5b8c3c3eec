package dev.orderproducer.ledger;

import dev.orderproducer.order.WireFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The schemas that a load's orders were encoded with, which its digest does not cover.
 *
 * @param uses in the sequence of their first use
 */
public record SchemaHistory(List<SchemaUse> uses) {
  public static final SchemaHistory PLAIN = new SchemaHistory(List.of());

  /** Returns the schema of the order at this index in the load, counted from 0. */
  public Optional<SchemaUse> at(String topic, WireFormat.Part part, long index) {
    return uses.stream()
        .filter(use -> use.topic().equals(topic) && use.part() == part && use.from() <= index)
        .reduce((older, newer) -> newer);
  }

  public boolean hasKeySchema() {
    return uses.stream().anyMatch(use -> use.part() == WireFormat.Part.KEY);
  }

  public Optional<SchemaUse> latest(String topic, WireFormat.Part part) {
    return at(topic, part, Long.MAX_VALUE);
  }

  /**
   * Adds the schemas that a later run has changed, which apply from the order at index {@code
   * from}.
   */
  public SchemaHistory followedBy(SchemaHistory later, long from) {
    List<SchemaUse> all = new ArrayList<>(uses);

    for (SchemaUse use : later.uses()) {
      Optional<SchemaUse> same =
          at(use.topic(), use.part(), from).filter(known -> Objects.equals(known.id(), use.id()));
      same.ifPresentOrElse(
          known -> all.set(all.indexOf(known), known.with(use.fingerprint())),
          () -> all.add(use.startingAt(from)));
    }
    return new SchemaHistory(all);
  }
}
