package dev.orderproducer.ledger;

import dev.orderproducer.order.WireFormat;
import java.util.List;
import java.util.SortedMap;

/**
 * What the earlier runs of a load have fixed, so that its later orders are written like the first.
 *
 * @param orders how many they have committed
 * @param valuesFollowSubject whether values get their subject's latest version, as a feed's new
 *     file does
 */
public record EarlierRuns(
    String loadId,
    long orders,
    SortedMap<String, String> topicIds,
    SchemaHistory schemas,
    boolean valuesFollowSubject) {

  /**
   * A feed's file that has begun keeps its values' schema, so that a new version cannot break it.
   */
  public EarlierRuns continuing(Checkpoint file) {
    if (!valuesFollowSubject) {
      return this;
    }
    List<SchemaUse> uses =
        schemas.uses().stream()
            .map(
                ofFeed ->
                    file.schemas()
                        .latest(ofFeed.topic(), ofFeed.part())
                        .filter(
                            own ->
                                own.part() == WireFormat.Part.VALUE
                                    && own.framed() == ofFeed.framed())
                        .map(own -> own.startingAt(0))
                        .orElse(ofFeed))
            .toList();
    return new EarlierRuns(loadId, orders, topicIds, new SchemaHistory(uses), false);
  }
}
