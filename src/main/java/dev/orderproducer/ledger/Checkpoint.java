package dev.orderproducer.ledger;

import dev.orderproducer.order.ReadingRules;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * How far a load has come in one input.
 *
 * @param topicIds the id of each topic that the orders went to, by name
 * @param rules those by which the covered orders were read
 * @param time when it was written, in ISO 8601, or null if that is unknown
 */
public record Checkpoint(
    String loadId,
    Entry entry,
    Coverage coverage,
    SortedMap<String, String> topicIds,
    SchemaHistory schemas,
    ReadingRules rules,
    @Nullable String time,
    State state) {

  /** Where a checkpoint stands between a plan and the load topic. */
  public enum State {
    STORED,
    /**
     * Its orders are committed, but the load topic says so in another form until the next commit.
     */
    RESTATED,
    /** An earlier input of this run will commit it. */
    PLANNED
  }

  public boolean isPlanned() {
    return state == State.PLANNED;
  }

  public Checkpoint with(Entry other) {
    return new Checkpoint(loadId, other, coverage, topicIds, schemas, rules, time, state);
  }

  public Checkpoint restated(Entry newEntry, Coverage newCoverage, ReadingRules newRules) {
    return new Checkpoint(
        loadId, newEntry, newCoverage, topicIds, schemas, newRules, time, State.RESTATED);
  }

  public EarlierRuns earlierRuns() {
    return new EarlierRuns(
        loadId, coverage.orders(), topicIds, schemas, EarlierRuns.Values.KEEP_THEIR_SCHEMA);
  }
}
