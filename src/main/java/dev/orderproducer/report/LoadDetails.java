package dev.orderproducer.report;

import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.LoadFlag;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What {@code status} shows of a load's ledger. A feed shows those details that hold for it as a
 * whole.
 */
record LoadDetails(Ledger ledger) {
  long rejected() {
    return ledger.isFeed()
        ? 0
        : ledger.checkpoints().stream().mapToLong(only -> only.coverage().rejected()).sum();
  }

  /** The flags that decide an order's bytes, with an empty value for one that takes none. */
  SortedMap<String, String> conversionFlags() {
    Flags flags = ledger.settings().flags();
    SortedMap<String, String> shown = new TreeMap<>();
    for (LoadFlag flag : LoadFlag.values()) {
      if (flag.role == LoadFlag.Role.CONVERSION || flag.role == LoadFlag.Role.ADDITION) {
        flags.valueOf(flag).ifPresent(value -> shown.put(flag.flag, value));
      }
    }
    return shown;
  }
}
