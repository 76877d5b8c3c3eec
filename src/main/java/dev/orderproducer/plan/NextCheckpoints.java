package dev.orderproducer.plan;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.NextCheckpoint;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.Terms;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Decides which entry of the ledger each input's next checkpoint takes, and which it replaces. */
final class NextCheckpoints {
  private final Terms terms;
  private final Ledger ledger;
  private final Checkpoints checkpoints;

  /** The numbers of the entries that a copy at another path still needs as they are. */
  private final Set<Long> neededByCopies = new HashSet<>();

  private final Set<Long> matchedByAnInput = new HashSet<>();

  /** The numbers of the entries that an earlier file of this run has continued or replaced. */
  private final Set<Long> taken = new HashSet<>();

  NextCheckpoints(Terms terms, Ledger ledger, Checkpoints checkpoints, List<MatchedInput> inputs) {
    this.terms = terms;
    this.ledger = ledger;
    this.checkpoints = checkpoints;
    for (MatchedInput input : inputs) {
      input
          .match()
          .survey()
          .prefixes()
          .forEach(prefix -> matchedByAnInput.add(prefix.entry().number()));
      if (input.match() instanceof Match.Loaded loaded
          && !loaded.start().entry().standsAt(input.source())) {
        neededByCopies.add(loaded.start().entry().number());
      }
    }
  }

  /** A feed holds its later files against the checkpoint, although it is not yet committed. */
  NextCheckpoint plan(CheckedInput input) {
    SchemaHistory earlierSchemas =
        input
            .match()
            .committedPrefix()
            .map(start -> start.checkpoint().schemas())
            .orElse(SchemaHistory.PLAIN);
    if (!terms.isFeed()) {
      Entry only = Entry.ofOneInput(input.source().fileName(), input.match().coveredOrders());
      return new NextCheckpoint(only, earlierSchemas, input.tally(), List.of());
    }
    List<Entry> replaced = overwrittenBy(input);
    Entry entry = entryFor(input, replaced.stream().mapToLong(Entry::sent).sum());
    taken.add(entry.number());
    replaced.forEach(old -> taken.add(old.number()));
    SortedMap<String, String> topics = new TreeMap<>();
    input.topics().forEach(topic -> topics.put(topic, Topic.UNKNOWN_ID));
    checkpoints.add(
        new Checkpoint(
            ledger.loadId(),
            entry.afterSending(input.summary().toSend(), terms.oncePer().comparesKeys()),
            input.tally().foreseenCoverage(),
            topics,
            earlierSchemas,
            ledger.settings().rules(),
            null,
            Checkpoint.State.PLANNED));
    return new NextCheckpoint(entry, earlierSchemas, input.tally(), replaced);
  }

  /** A file keeps the entry that it continues only if that stands at its own path. */
  private Entry entryFor(CheckedInput input, long sentUnderReplaced) {
    Optional<Checkpoint> start = input.match().prefix().map(Prefix::checkpoint);
    Optional<Checkpoint> own =
        start
            .filter(old -> old.entry().standsAt(input.source()))
            .filter(old -> !neededByCopies.contains(old.entry().number()))
            .filter(old -> !taken.contains(old.entry().number()));
    return new Entry(
            own.map(old -> old.entry().number()).orElseGet(checkpoints::nextNumber),
            input.source().fileName(),
            input.source().path().orElseThrow().toString(),
            start.map(old -> old.entry().firstOrders()).orElse(List.of()),
            own.map(old -> old.entry().sent()).orElse(0L) + sentUnderReplaced,
            own.map(checkpoints::ordersWithoutKeys).orElse(0L),
            own.map(old -> old.entry().adopted()).orElse(null))
        .withFirstOrder(input.tally().firstOrder());
  }

  /** The entries of earlier files at this path that the stored keys have made needless. */
  private List<Entry> overwrittenBy(CheckedInput input) {
    if (terms.oncePer().files != OncePer.Files.KNOWN_UNTIL_OVERWRITTEN || terms.growing()) {
      return List.of();
    }
    List<Checkpoint> mended =
        checkpoints.mendedBeyondMatching(input.source(), input.match().survey());
    return checkpoints.at(input.source()).stream()
        .filter(old -> old.state() == Checkpoint.State.STORED)
        .filter(old -> old.coverage().rejected() == 0 || mended.contains(old))
        .map(Checkpoint::entry)
        .filter(old -> old.withoutKeys() == 0 && old.adopted() == null)
        .filter(old -> !matchedByAnInput.contains(old.number()) && !taken.contains(old.number()))
        .toList();
  }
}
