package dev.orderproducer.ledger;

import dev.orderproducer.order.WireFormat;
import java.util.List;
import java.util.SortedMap;

/**
 * What the earlier runs of a load have fixed, so that its later orders are written like the first.
 *
 * @param orders how many they have committed
 * @param values what they have settled for later values
 */
public record EarlierRuns(
    String loadId,
    long orders,
    SortedMap<String, String> topicIds,
    SchemaHistory schemas,
    Values values) {

  /** Which schema the values of later orders get. */
  public enum Values {
    KEEP_THEIR_SCHEMA,
    /** A feed's new file gets the latest version. */
    FOLLOW_THEIR_SUBJECT,
    /** Only tombstones have been sent, so the values are chosen as in a first run. */
    NOT_YET_SENT
  }

  /**
   * A feed's file that has begun keeps its values' schema, so that a new version cannot break it.
   */
  public EarlierRuns continuing(Checkpoint file) {
    if (values != Values.FOLLOW_THEIR_SUBJECT) {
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
    return new EarlierRuns(
        loadId, orders, topicIds, new SchemaHistory(uses), Values.KEEP_THEIR_SCHEMA);
  }
}
