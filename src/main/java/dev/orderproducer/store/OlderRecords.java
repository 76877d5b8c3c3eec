package dev.orderproducer.store;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.ledger.Ledger;

/** What the store must be told to read a load topic that earlier releases have written to. */
public interface OlderRecords {
  /** Rewrites one record of an earlier version. What it cannot make sense of stays as it is. */
  JsonObject inTodaysFormat(JsonObject record, long version);

  /** Adds what the earlier versions show only in all of a load's records together. */
  Ledger completed(Ledger ledger);

  /** Whether another load may have sent one of this feed's files. */
  boolean mayCountFor(String feedId, String otherLoadId);
}
