package dev.orderproducer.load;

import java.util.Map;
import java.util.Optional;

/** What Kafka remembers of earlier runs. The defaults are those of a run that is no load. */
public interface Checkpoints {
  Checkpoints NONE = new Checkpoints() {};

  /** Reads only up to the first open transaction, and so never waits for one. */
  default StoredLoad peek() {
    return StoredLoad.NONE;
  }

  /** Reads to the end, and waits for any open transaction that is in the way. */
  default StoredLoad readToEnd() {
    return StoredLoad.NONE;
  }

  /**
   * Whether these loads' records are still those that were seen. The answer stays true only after
   * initTransactions, which settles the load's last transaction and shuts out its other writers.
   */
  default boolean areUnchanged(Map<String, Optional<StoredLoad.Write>> seen) {
    return true;
  }
}
