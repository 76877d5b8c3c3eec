package dev.orderproducer.upgrade;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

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
    return withKeySpelling(withCounts(withSchemas(feed)));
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
   * Version 4 hashed the numbers in a typed key of several fields differently in CSV and in JSON.
   * Today's hashes equal those of CSV. A feed of JSON alone keeps the old spelling, and one that
   * has had both stores the keys of its JSON files again.
   */
  private static Ledger withKeySpelling(Ledger feed) {
    StoredKeys keys = feed.keys();
    if (keys.types() != null || !keys.spellings().contains(StoredKeys.Spelling.WITH_JSON_TYPES)) {
      return feed;
    }
    Flags flags = feed.settings().flags();
    List<Checkpoint> files =
        flags.keyHasSeveralFields() && keys.count() > 0 ? feed.checkpoints() : List.of();
    long ofJson = files.stream().filter(file -> isJson(file, flags)).count();
    if (ofJson > 0 && ofJson == files.size()) {
      return feed;
    }
    Set<StoredKeys.Spelling> spellings = new HashSet<>(keys.spellings());
    spellings.remove(StoredKeys.Spelling.WITH_JSON_TYPES);
    String types =
        files.isEmpty() || ofJson > 0
            ? null
            : flags.valuesOf(LoadFlag.KEY_FIELD).orElseThrow().stream()
                .map(field -> "string")
                .collect(joining(","));
    Ledger current = feed.with(new StoredKeys(keys.token(), keys.count(), null, spellings, types));
    boolean keysAreTyped = feed.settings().schemas().hasKeySchema();
    return ofJson == 0 || !keysAreTyped
        ? current
        : current.with(
            files.stream().map(file -> isJson(file, flags) ? withoutKeys(file) : file).toList());
  }

  private static Checkpoint withoutKeys(Checkpoint file) {
    long orders = file.coverage().orders();
    return file.restated(
        file.entry().withCounts(file.entry().sent(), orders), file.coverage(), file.rules());
  }

  private static boolean isJson(Checkpoint file, Flags flags) {
    return flags
        .valueOf(LoadFlag.FORMAT)
        .orElseGet(() -> Format.extension(file.entry().pathOrName()))
        .contains("json");
  }
}
