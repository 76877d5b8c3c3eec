package dev.orderproducer.upgrade;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Matcher;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.ledger.RejectFinder;
import dev.orderproducer.ledger.Settings;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.OrderSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Before there were feeds, the docs gave each file a load of its own, named FEED-FILE. A feed takes
 * over those whose orders one of its files shows, and never writes to them. The others stay in its
 * ledger under their file's name, so that no changed file of that name is taken for new.
 */
final class SeparateLoads {
  private final Ledger feed;
  private final Map<String, Ledger> byId = new HashMap<>();

  SeparateLoads(Ledger feed, List<Ledger> loads) {
    this.feed = feed;
    Set<String> adopted = feed.adoptedDigests();
    loads.stream()
        .filter(load -> !adopted.contains(digestOf(load)))
        .forEach(load -> byId.put(load.loadId(), load));
  }

  static boolean mayCountFor(String feedId, String loadId) {
    return loadId.startsWith(feedId + "-");
  }

  static String idFor(String feedId, OrderSource file) {
    return feedId + "-" + file.fileName();
  }

  private static String digestOf(Ledger load) {
    return load.checkpoints().get(0).coverage().sha256();
  }

  List<Checkpoint> candidates() {
    return byId.values().stream()
        .map(load -> load.checkpoints().get(0))
        .sorted(
            Comparator.comparing(
                Checkpoint::time, Comparator.nullsFirst(Comparator.naturalOrder())))
        .toList();
  }

  /** Returns the feed's ledger with these checkpoints, among which are the candidates. */
  Ledger addTo(
      List<Checkpoint> checkpoints,
      Terms terms,
      List<OrderSource> files,
      RejectFinder rejectFinder,
      StopSignal stop) {
    if (byId.isEmpty()) {
      return feed.with(checkpoints);
    }
    Map<String, Checkpoint> separate = new LinkedHashMap<>();
    List<Checkpoint> own = new ArrayList<>();
    for (Checkpoint checkpoint : checkpoints) {
      if (byId.containsKey(checkpoint.loadId())) {
        separate.put(checkpoint.loadId(), checkpoint);
      } else {
        own.add(checkpoint);
      }
    }
    Checkpoints known =
        new Checkpoints(Ledger.empty("").with(List.copyOf(separate.values())), List.of());
    long number = own.stream().mapToLong(file -> file.entry().number()).max().orElse(0);
    List<Checkpoint> takenOver = new ArrayList<>();
    for (OrderSource file : files) {
      OrderSource orders = file.readBy(feed.settings().rules());
      for (Prefix found : Matcher.match(orders, known, rejectFinder, stop).survey().prefixes()) {
        if (separate.remove(found.checkpoint().loadId()) != null) {
          takenOver.add(takeOver(found, file, ++number));
        }
      }
    }
    List<Checkpoint> all =
        Stream.of(
                separate.values().stream().map(this::knownByName), takenOver.stream(), own.stream())
            .flatMap(some -> some)
            .toList();
    return withSettingsOf(takenOver, terms).with(all);
  }

  private Checkpoint takeOver(Prefix found, OrderSource file, long number) {
    Checkpoint old = found.checkpoint();
    String name = fileNameOf(old);
    Entry entry =
        new Entry(
            number,
            name,
            name.equals(file.fileName()) ? file.path().orElseThrow().toString() : null,
            List.of(found.firstOrder()),
            0,
            old.coverage().orders(),
            digestOf(requireNonNull(byId.get(old.loadId()))));
    return old.restated(entry, old.coverage(), feed.settings().rules());
  }

  private Checkpoint knownByName(Checkpoint old) {
    return old.with(
        new Entry(
            Entry.UNNUMBERED, fileNameOf(old), null, List.of(), 0, old.coverage().orders(), null));
  }

  /** A loop may have left the file's ending out of the load's id. */
  private String fileNameOf(Checkpoint load) {
    String inId = load.loadId().substring(feed.loadId().length() + 1);
    String stored = load.entry().name();
    return stored != null && stored.startsWith(inId + ".") ? stored : inId;
  }

  /** For a topic that is new to it, the feed goes on as the newest of these loads was run. */
  private Ledger withSettingsOf(List<Checkpoint> takenOver, Terms terms) {
    if (takenOver.isEmpty() || feed.kind() == Terms.Kind.ONE_INPUT) {
      return feed;
    }
    Ledger result = feed.isFeed() ? feed : feed.under(terms);
    Settings settings = result.settings();
    List<Checkpoint> newestFirst = new ArrayList<>(takenOver);
    newestFirst.sort(
        Comparator.comparing(Checkpoint::time, Comparator.nullsLast(Comparator.reverseOrder())));
    for (Checkpoint old : newestFirst) {
      Settings theirs = requireNonNull(byId.get(old.loadId())).settings();
      if (settings.partitioner() == null) {
        settings =
            settings
                .withPartitioner(theirs.partitioner())
                .with(theirs.flags().followedBy(settings.flags()));
      }
      if (!settings.topicIds().keySet().containsAll(old.topicIds().keySet())) {
        settings = settings.after(old.topicIds(), old.schemas());
      }
    }
    return result.with(settings);
  }
}
