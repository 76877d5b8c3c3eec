package dev.orderproducer.load;

import dev.orderproducer.order.WireFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;

/**
 * What decides a load's bytes beside its orders, which are all that the digest covers.
 *
 * @param uses in the sequence of their first use
 * @param flags by name, with an empty value for one that takes none
 */
public record SchemaHistory(List<SchemaUse> uses, SortedMap<String, String> flags) {
  public static final SchemaHistory PLAIN =
      new SchemaHistory(List.of(), Collections.emptySortedMap());

  /** Returns the schema of the order at this index in the load, counted from 0. */
  public Optional<SchemaUse> at(String topic, WireFormat.Part part, long index) {
    return uses.stream()
        .filter(use -> use.topic().equals(topic) && use.part() == part && use.from() <= index)
        .reduce((older, newer) -> newer);
  }

  public Optional<SchemaUse> latest(String topic, WireFormat.Part part) {
    return at(topic, part, Long.MAX_VALUE);
  }

  /**
   * Adds the schemas that a later run has changed, which apply from the order at index {@code
   * from}.
   */
  SchemaHistory followedBy(SchemaHistory later, long from) {
    List<SchemaUse> all = new ArrayList<>(uses);

    for (SchemaUse use : later.uses()) {
      Optional<SchemaUse> same =
          at(use.topic(), use.part(), from).filter(known -> Objects.equals(known.id(), use.id()));
      same.ifPresentOrElse(
          known -> all.set(all.indexOf(known), known.with(use.fingerprint())),
          () -> all.add(use.startingAt(from)));
    }
    return new SchemaHistory(all, all.isEmpty() ? PLAIN.flags() : later.flags());
  }
}
