package dev.orderproducer.ledger;

import dev.orderproducer.order.ReadingRules;
import dev.orderproducer.order.WireFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a load's commits have fixed for its later runs.
 *
 * @param topicIds the id of each topic that its orders went to, by name
 * @param partitioner a name or a class, or null before the first commit
 * @param schemas in a feed, only the latest for each topic's keys and values
 */
public record Settings(
    SortedMap<String, String> topicIds,
    @Nullable String partitioner,
    Flags flags,
    SchemaHistory schemas,
    ReadingRules rules) {

  static final Settings NONE =
      new Settings(
          Collections.emptySortedMap(), null, Flags.NONE, SchemaHistory.PLAIN, ReadingRules.NEWEST);

  public Settings with(Flags other) {
    return new Settings(topicIds, partitioner, other, schemas, rules);
  }

  public Settings with(ReadingRules other) {
    return new Settings(topicIds, partitioner, flags, schemas, other);
  }

  public Settings withPartitioner(@Nullable String other) {
    return new Settings(topicIds, other, flags, schemas, rules);
  }

  /** The settings once orders have gone to these topics, with these schemas. */
  public Settings after(SortedMap<String, String> topicsUsed, SchemaHistory schemasUsed) {
    SortedMap<String, String> allTopics = new TreeMap<>(topicIds);
    allTopics.putAll(topicsUsed);
    List<SchemaUse> uses = new ArrayList<>(schemas.uses());
    uses.removeIf(use -> topicsUsed.containsKey(use.topic()));
    for (String topic : topicsUsed.keySet()) {
      for (WireFormat.Part part : List.of(WireFormat.Part.VALUE, WireFormat.Part.KEY)) {
        schemasUsed.latest(topic, part).ifPresent(use -> uses.add(use.startingAt(0)));
      }
    }
    return new Settings(allTopics, partitioner, flags, new SchemaHistory(uses), rules);
  }
}
