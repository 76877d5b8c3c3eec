package dev.orderproducer.upgrade;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.input.Format;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.ledger.Settings;
import dev.orderproducer.ledger.StoredKeys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Works out from a feed's checkpoints what versions 3 and 4 did not store for the feed. */
final class EarlierFeeds {
  private EarlierFeeds() {}

  static Ledger completed(Ledger feed) {
    return withKeyFormat(withCounts(withSchemas(feed)));
  }

  /**
   * A record of version 3 says "plain" whatever was sent, and has no token. The files' checkpoints
   * know the schemas, and the newest decides.
   */
  private static Ledger withSchemas(Ledger feed) {
    if (!feed.keys().token().isEmpty()) {
      return feed;
    }
    Settings settings = feed.settings();
    for (Checkpoint file : feed.checkpoints()) {
      settings = settings.after(file.topicIds(), file.schemas());
    }
    return feed.with(settings);
  }

  /**
   * Version 3 did not count what was sent under each checkpoint. A longer copy of a file shares its
   * first order, and sent only the orders that the next shorter one lacks.
   */
  private static Ledger withCounts(Ledger feed) {
    if (feed.checkpoints().stream().noneMatch(EarlierFeeds::hasVersion3)) {
      return feed;
    }
    Map<String, NavigableSet<Long>> lengthsOfCopies = new HashMap<>();
    for (Checkpoint file : feed.checkpoints()) {
      lengthsOfCopies
          .computeIfAbsent(file.entry().firstOrders().get(0), first -> new TreeSet<>(Set.of(0L)))
          .add(file.coverage().orders());
    }
    List<Checkpoint> counted = new ArrayList<>();
    for (Checkpoint file : feed.checkpoints()) {
      long orders = file.coverage().orders();
      long sent =
          orders
              - requireNonNull(lengthsOfCopies.get(file.entry().firstOrders().get(0)))
                  .lower(orders);
      counted.add(hasVersion3(file) ? file.with(file.entry().withCounts(sent, sent)) : file);
    }
    return feed.with(counted);
  }

  private static boolean hasVersion3(Checkpoint file) {
    return file.rules().equals(EarlierVersions.UP_TO_VERSION_3);
  }

  /**
   * Version 4 hashed a key of several fields differently in CSV and in JSON. Today's hashes equal
   * those of CSV, so only a feed that has had JSON files keeps the old spelling, and its format.
   */
  private static Ledger withKeyFormat(Ledger feed) {
    StoredKeys keys = feed.keys();
    if (keys.format() != null || !keys.spellings().contains(StoredKeys.Spelling.WITH_JSON_TYPES)) {
      return feed;
    }
    Flags flags = feed.settings().flags();
    List<String> formats =
        feed.checkpoints().stream()
            .filter(file -> flags.keyHasSeveralFields() && keys.count() > 0)
            .map(file -> flags.valueOf(LoadFlag.FORMAT).orElseGet(() -> formatOf(file)))
            .toList();
    Set<StoredKeys.Spelling> spellings = new HashSet<>(keys.spellings());
    if (!formats.contains("json")) {
      spellings.remove(StoredKeys.Spelling.WITH_JSON_TYPES);
    }
    String newest = formats.isEmpty() ? null : formats.get(formats.size() - 1);
    return feed.with(new StoredKeys(keys.token(), keys.count(), spellings, newest));
  }

  private static String formatOf(Checkpoint file) {
    return Format.extension(file.entry().pathOrName()).contains("json") ? "json" : "csv";
  }
}
