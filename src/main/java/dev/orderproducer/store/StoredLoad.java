package dev.orderproducer.store;

import dev.orderproducer.ledger.Ledger;
import java.util.List;
import java.util.Map;

/**
 * What a read of the load topic has found of one load.
 *
 * @param separateLoads the loads of one input that may have sent one of a feed's files
 * @param writes the write that each load's record stems from, by load id
 * @param mayBeStale whether a newer checkpoint may lie behind an open transaction
 */
public record StoredLoad(
    Ledger ledger, List<Ledger> separateLoads, Map<String, Write> writes, boolean mayBeStale) {

  public static final StoredLoad NONE =
      new StoredLoad(Ledger.empty(""), List.of(), Map.of(), false);

  /** Tells one write of a record from the next. */
  public record Write(long offset, long timestamp) {}
}
