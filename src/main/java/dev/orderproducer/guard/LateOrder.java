package dev.orderproducer.guard;

import static java.util.stream.Collectors.toSet;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Positions;
import dev.orderproducer.ledger.Prefix;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.KeyTable;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.PlaceNumbers;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Place;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.mutable.MutableLong;
import org.jspecify.annotations.Nullable;

/**
 * On a compacted topic a key's last order wins. So no order may be sent after an order with its key
 * that stands later in the input. A topic whose settings cannot be read may be compacted too.
 */
final class LateOrder implements Guard.OfInput {
  /** A position has the index of an input, and in these low bits that of an order within it. */
  private static final int ORDER_BITS = 40;

  /** It is below every position, so that a key without a committed order is never late. */
  private static final long NOT_COMMITTED = -1;

  /** For each key of a new order, the position and the place of its last committed order. */
  private final Map<String, KeyTable> lastCommitted = new HashMap<>();

  private final PlaceNumbers places = new PlaceNumbers();
  private boolean hasReadInputs;

  /** The numbers of the checkpoints that some input starts with. */
  private @Nullable Set<Long> shown;

  /** The index of the last input that has changed since it was loaded, or -1. */
  private @Nullable Integer lastChanged;

  @Override
  public void judge(RunFacts run, CheckedInput input) {
    if (!run.terms().oncePer().maySendAnOlderValue()
        || input.summary().requirements().keySet().stream()
            .noneMatch(run.topics()::mayBeCompacted)) {
      return;
    }
    if (input.summary().requirements().keySet().stream().anyMatch(run.topics()::isCompacted)) {
      requireNewerFilesNamed(run, input);
      requireLaterFilesUnchanged(run, input);
    }
    if (!hasReadInputs) {
      findCommittedKeys(run, input);
      hasReadInputs = true;
    }
    if (!lastCommitted.isEmpty()) {
      requireNoneIsLate(run, input);
    }
  }

  /** A new row may be the mend of a reject, and a newer file that is not named may have its key. */
  private void requireNewerFilesNamed(RunFacts run, CheckedInput input) {
    Optional<Prefix> start =
        input.match().committedPrefix().filter(own -> own.checkpoint().coverage().rejected() > 0);
    if (start.isEmpty()) {
      return;
    }

    for (Checkpoint newer : run.ledger().checkpoints()) {
      long number = newer.entry().number();
      if (number > start.get().entry().number() && !isShown(run, newer)) {
        throw RefusalException.provisional(
            "Its new rows may be the mends of rejects, and would land after the orders of %s. The topic is compacted, so they could replace some of those."
                .formatted(newer.entry().pathOrName()),
            Advice.of(
                "Name the newer files too, as they were loaded. Or take the new rows out, and"
                    + " deliver those that should win in a new file."));
      }
    }
  }

  /** The keys of a loaded file that has since been edited or emptied are unknown. */
  private void requireLaterFilesUnchanged(RunFacts run, CheckedInput input) {
    List<OrderSource> files = run.job().inputs();
    if (lastChanged == null) {
      lastChanged =
          IntStream.range(0, files.size())
              .filter(index -> hasChanged(run, files.get(index)))
              .max()
              .orElse(-1);
    }
    if (lastChanged > input.matched().index()) {
      throw RefusalException.provisional(
          "The later file %s no longer has the orders that it was loaded with. The topic is compacted, so this file's rows could replace some of those."
              .formatted(files.get(lastChanged).name()),
          Advice.of("Restore that file."));
    }
  }

  private boolean hasChanged(RunFacts run, OrderSource file) {
    return run.checkpoints().at(file).stream()
        .filter(known -> !known.isPlanned() && known.entry().isNumbered())
        .max(Comparator.comparingLong(known -> known.entry().number()))
        .filter(newest -> !isShown(run, newest))
        .isPresent();
  }

  private boolean isShown(RunFacts run, Checkpoint checkpoint) {
    if (shown == null) {
      shown =
          run.inputs().stream()
              .flatMap(other -> other.match().survey().prefixes().stream())
              .map(prefix -> prefix.entry().number())
              .collect(toSet());
    }
    return shown.contains(checkpoint.entry().number());
  }

  /** Reads from this input to the last committed order, and keeps only the keys of new orders. */
  private void findCommittedKeys(RunFacts run, CheckedInput first) {
    List<MatchedInput> ahead =
        run.inputs().stream().filter(other -> other.index() >= first.matched().index()).toList();
    long end = ahead.stream().mapToLong(LateOrder::endOfCommitted).max().orElse(0);
    if (end <= endOfCommitted(first.matched()) && first.tally().mends() == 0) {
      return;
    }
    BiFunction<Order, Row, Optional<byte[]>> keys = run.encoding().keysAsSent();
    for (MatchedInput input : ahead) {
      Positions committed =
          input.match().committedPrefix().map(Prefix::covered).orElse(Positions.NONE);
      MutableLong count = new MutableLong();
      OrderSink noting =
          (order, row) -> {
            long number = count.getAndIncrement();
            long position = positionOf(input, number);
            if (position < end && Topic.problemWithName(order.topic()).isEmpty()) {
              keys.apply(order, row)
                  .ifPresent(
                      key -> note(order.topic(), key, committed.contains(number), position, row));
            }
          };
      if (positionOf(input, 0) < end) {
        input.source().read(OrderSink.ofGoodOrders(run.stop(), noting));
      }
    }
  }

  private void note(String topic, byte[] key, boolean isCommitted, long position, Row row) {
    KeyTable table = lastCommitted.computeIfAbsent(topic, unused -> new KeyTable(2));
    boolean isKnown = table.get(key) != null;
    if (isCommitted && isKnown) {
      table.put(key, position, places.of(row.place()));
    } else if (!isCommitted && !isKnown) {
      table.put(key, NOT_COMMITTED, 0);
    }
  }

  private void requireNoneIsLate(RunFacts run, CheckedInput input) {
    BiFunction<Order, Row, Optional<byte[]>> keys = run.encoding().keysAsSent();
    MutableLong count = new MutableLong();
    input.readAgain(
        run.stop(),
        (role, order, row) -> {
          long position = positionOf(input.matched(), count.getAndIncrement());
          KeyTable table = lastCommitted.get(order.topic());
          if (role.isSent() && table != null && run.topics().mayBeCompacted(order.topic())) {
            long[] later = keys.apply(order, row).map(table::get).orElse(null);
            if (later != null && later[0] > position) {
              throw late(run, order, row.place(), places.placeOf(later[1]));
            }
          }
          return true;
        });
  }

  private static long positionOf(MatchedInput input, long order) {
    return ((long) input.index() << ORDER_BITS) | order;
  }

  private static long endOfCommitted(MatchedInput input) {
    return input
        .match()
        .committedPrefix()
        .map(own -> positionOf(input, own.covered().end()))
        .orElse(0L);
  }

  private static RefusalException late(RunFacts run, Order order, Place place, Place later) {
    return Refusals.at(
        place,
        "a later order with the key %s is committed, at %s, and this one would land after it"
            .formatted(Refusals.keyOf(order), later),
        run.topics().isCompacted(order.topic())
            ? "The topic is compacted, so this row's value would win."
            : "Kafka does not tell whether the topic is compacted. If it is, this row's value would"
                + " win.",
        Advice.of(
            "Delete this row if it is the older one. If it really is the newer one, move it to the"
                + " end of the "
                + (run.terms().isFeed() ? "last file." : "input.")));
  }
}
