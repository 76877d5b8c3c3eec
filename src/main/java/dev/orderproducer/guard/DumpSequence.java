package dev.orderproducer.guard;

import static java.util.stream.Collectors.toSet;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.RowRoles;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.DumpedFrom;
import dev.orderproducer.order.KeyTable;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.kafka.common.TopicPartition;

/**
 * On a compacted topic, a key's last line wins. A dump lists one partition after another, so where
 * partitions were added to its topic, a key's old value may stand below its new one. The cure is to
 * sort the dump, and so none of its files may be committed.
 */
final class DumpSequence implements Guard.OfRun {
  private static final int OFFSET_BITS = 44;
  private static final long OFFSET_MASK = (1L << OFFSET_BITS) - 1;

  private final Map<TopicPartition, Long> partitionNumbers = new HashMap<>();

  /** For each target topic, the source and the timestamp of each key's latest line. */
  private final Map<String, KeyTable> latest = new HashMap<>();

  private boolean anyIsCommitted;

  @Override
  public void judge(RunFacts run, List<CheckedInput> inputs) {
    if (!run.terms().flags().readEnvelopes()) {
      return;
    }
    Set<String> compacted =
        inputs.stream()
            .flatMap(input -> input.summary().requirements().entrySet().stream())
            .filter(topic -> topic.getValue().hashed() && run.topics().isCompacted(topic.getKey()))
            .map(Map.Entry::getKey)
            .collect(toSet());
    if (compacted.isEmpty()) {
      return;
    }
    BiFunction<Order, Row, Optional<byte[]>> keys = run.encoding().keysAsSent();
    for (CheckedInput input : inputs) {
      input.readAgain(
          run.stop(),
          (role, order, row) -> {
            DumpedFrom source = row.dumpedFrom();
            boolean lands = role.isSent() || role == RowRoles.Role.COVERED;
            if (lands
                && source != null
                && order.partition() == null
                && compacted.contains(order.topic())) {
              anyIsCommitted |= role == RowRoles.Role.COVERED;
              keys.apply(order, row)
                  .flatMap(key -> add(order.topic(), key, source))
                  .filter(complaint -> role.isSent())
                  .ifPresent(complaint -> refuse(new Problem(row.place(), complaint)));
            }
            return true;
          });
    }
  }

  /** Returns a complaint if a line above has a newer value for the key. */
  private Optional<Complaint> add(String topic, byte[] key, DumpedFrom source) {
    long partition =
        partitionNumbers.computeIfAbsent(
            new TopicPartition(source.topic(), source.partition()),
            unused -> (long) partitionNumbers.size());
    long offset = source.offset() & OFFSET_MASK;
    long[] above =
        latest
            .computeIfAbsent(topic, unused -> new KeyTable(2))
            .put(key, (partition << OFFSET_BITS) | offset, source.timestamp());
    if (above == null) {
      return Optional.empty();
    }
    boolean samePartition = above[0] >>> OFFSET_BITS == partition;
    long offsetAbove = above[0] & OFFSET_MASK;
    if (!samePartition && source.timestamp() < above[1]) {
      return oldValueLandsLast(
          "from another partition and with a newer timestamp",
          Advice.of(
                  "sort the dump by timestamp, as `jq -sc 'sort_by(.timestamp // .ts)[]'` does for"
                      + " one by consume or kcat")
              .or(
                  Advice.flag(
                      "--preserve",
                      "keep each record in its partition with --preserve partition")));
    }
    // Sorting by timestamp, or naming several files, can swap two records of one partition.
    return samePartition && offset < offsetAbove
        ? oldValueLandsLast(
            "from the later offset " + offsetAbove + " of the same partition",
            Advice.of("move this line above that one"))
        : Optional.empty();
  }

  /** Committed lines must stay where they are. */
  private Optional<Complaint> oldValueLandsLast(String lineAbove, Advice moving) {
    return Optional.of(
        new Complaint(
            "a line above has the same key, "
                + lineAbove
                + ", so the old value would land last and compaction would keep it",
            anyIsCommitted ? Advice.of("delete this line") : moving));
  }

  private static void refuse(Problem problem) {
    throw new RefusalException(
        "The dump would leave a key on an old value.", Advice.NONE, List.of(problem), true);
  }
}
