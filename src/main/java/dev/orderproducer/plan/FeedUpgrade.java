package dev.orderproducer.plan;

import static java.util.stream.Collectors.toSet;

import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Coverage;
import dev.orderproducer.load.FeedEntry;
import dev.orderproducer.load.FileCheckpoint;
import dev.orderproducer.load.Gap;
import dev.orderproducer.load.Load;
import dev.orderproducer.order.Order;
import dev.orderproducer.plan.feed.KnownFile;
import dev.orderproducer.plan.feed.KnownFiles;
import dev.orderproducer.plan.feed.Prefix;
import dev.orderproducer.wording.Count;
import dev.orderproducer.wording.Quoted;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Brings a feed's older checkpoints up to date from the files that show their orders. It takes over
 * the separate loads that count, and adds the keys that were not stored. A separate load is one
 * named FEED-FILE, from before there were feeds.
 */
final class FeedUpgrade {
  private static final String SENT_AGAIN =
      " If one of those orders comes again in another file, it is sent again.";

  private final Load load;
  private final KnownFiles known;
  private final List<SurveyedFile.Read> files;
  private final List<CheckpointUpdate> updates = new ArrayList<>();
  private final List<Checkpoint> adopted = new ArrayList<>();

  FeedUpgrade(Load load, KnownFiles known, List<SurveyedFile.Read> files) {
    this.load = load;
    this.known = known;
    // A longer copy shows the orders of its originals too, and so spares their reads.
    this.files =
        files.stream()
            .sorted(
                Comparator.comparingLong(
                        (SurveyedFile.Read file) -> file.facts().ordersInLongestPrefix())
                    .reversed())
            .toList();
  }

  List<CheckpointUpdate> updates() {
    return updates;
  }

  /** The checkpoints of the separate loads that the feed takes over. */
  List<Checkpoint> adopted() {
    return adopted;
  }

  void adoptSeparateLoads() {
    for (SurveyedFile.Read file : files) {
      for (Prefix prefix : file.facts().prefixes()) {
        KnownFile found = known.get(prefix.id());
        if (!found.entry().isNumbered()) {
          known.replaceEntry(
              prefix.id(),
              new FeedEntry(
                  known.nextNumber(),
                  found.standsAt(file.facts()) ? file.facts().path() : null,
                  List.of(prefix.firstOrder()),
                  0,
                  found.entry().withoutKeys(),
                  found.coverage().sha256()));
          adopted.add(found.stored());
          updates.add(
              new CheckpointUpdate(file.source(), Coverage.NONE, List.of(asStored(prefix))));
        }
      }
    }
  }

  /** Plans to store the keys that are missing, and hands on each of their orders. */
  void addMissingKeys(Consumer<Order> each, StopSignal stop) {
    for (SurveyedFile.Read file : files) {
      for (List<Prefix> left = withoutKeys(file); !left.isEmpty(); left = withoutKeys(file)) {
        Prefix longest =
            Collections.max(left, Comparator.comparingLong(prefix -> prefix.coverage().orders()));
        List<Prefix> shown =
            left.stream()
                .filter(prefix -> known.get(prefix.id()).isRelatedTo(known.get(longest.id())))
                .toList();
        shown.forEach(
            prefix ->
                known.replaceEntry(prefix.id(), known.get(prefix.id()).entry().withKeysStored()));
        CheckpointUpdate update =
            new CheckpointUpdate(
                file.source(), longest.coverage(), shown.stream().map(this::asStored).toList());
        update.readOrders(each, stop);
        updates.add(update);
      }
    }
  }

  private List<Prefix> withoutKeys(SurveyedFile.Read file) {
    return file.facts().prefixes().stream()
        .filter(prefix -> known.get(prefix.id()).lacksKeys())
        .toList();
  }

  boolean addsKeys() {
    return updates.stream().anyMatch(update -> update.keysToAdd().orders() > 0);
  }

  /** A sentence for each kind of order that may be in the run's topics under an unknown key. */
  List<String> describeKeysNotSeen() {
    Set<String> topics =
        files.stream().flatMap(file -> file.facts().topics().stream()).collect(toSet());
    long ofFeed =
        known
            .all()
            .filter(file -> file.entry().isNumbered())
            .mapToLong(file -> file.entry().withoutKeys())
            .sum();
    List<String> otherLoads =
        known
            .all()
            .filter(file -> !file.entry().isNumbered())
            .map(KnownFile::stored)
            .filter(separate -> !Collections.disjoint(separate.topicIds().keySet(), topics))
            .map(Checkpoint::loadId)
            .sorted()
            .toList();
    List<String> sentences = new ArrayList<>();
    if (ofFeed > 0) {
      sentences.add(
          "The keys of "
              + Count.of(ofFeed, "order")
              + " that the feed has sent are not stored, and their files are gone."
              + SENT_AGAIN);
    }
    if (!otherLoads.isEmpty()) {
      sentences.add(
          "The feed does not know the keys that the loads "
              + Quoted.list(otherLoads)
              + " have sent, because none of its files shows their orders."
              + SENT_AGAIN);
    }
    return sentences;
  }

  private FileCheckpoint asStored(Prefix prefix) {
    KnownFile file = known.get(prefix.id());
    Checkpoint old = file.stored();
    Coverage coverage =
        prefix.coverage().knownGaps().size() > Gap.MAX ? old.coverage() : prefix.coverage();
    return new FileCheckpoint(
        new Checkpoint(
            load.id(),
            coverage,
            old.topicIds(),
            old.schemas(),
            old.partitioner(),
            old.time(),
            null,
            old.file()),
        file.entry());
  }
}
