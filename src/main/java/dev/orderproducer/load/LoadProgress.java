package dev.orderproducer.load;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Topic;
import dev.orderproducer.order.Order;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One input's way from its last checkpoint to its end. */
public final class LoadProgress implements CheckpointWriter {
  private final ExpectedCheckpoint expected;
  private final SchemaHistory schemasUsed;
  private final Map<String, Topic> topics;
  private final LoadDigest digest;
  private final SchemaHistory schemas;
  private final Set<String> topicsSoFar;
  private @Nullable List<LoadedOffsets> offsets;
  private long mendsLeft;

  public LoadProgress(
      ExpectedCheckpoint expected, SchemaHistory schemasUsed, Map<String, Topic> topics) {
    this.expected = expected;
    this.schemasUsed = schemasUsed;
    this.topics = topics;
    this.digest = expected.resumption().digestUpToLastCovered().copy();
    this.schemas = expected.earlier().schemas().followedBy(schemasUsed, digest.orders());
    this.topicsSoFar = new HashSet<>(expected.resumption().coveredTopics());
    this.offsets = expected.earlier().offsets();
    this.mendsLeft = expected.mendsToSend();
  }

  @Override
  public void addSent(Order order) {
    // The check has already digested the mends, each in its place.
    if (mendsLeft > 0) {
      mendsLeft--;
    } else {
      addToDigest(order);
    }
  }

  @Override
  public void addSkipped(Order order) {
    addToDigest(order);
  }

  private void addToDigest(Order order) {
    digest.add(order);
    topicsSoFar.add(order.topic());
  }

  @Override
  public boolean awaitsMend() {
    return mendsLeft > 0;
  }

  @Override
  public List<Order> records(List<LoadedOffsets> ofTransaction, Instant now, boolean inputEnded) {
    offsets = LoadedOffsets.merge(offsets, ofTransaction);
    return List.of(new RecordFormat(expected.load().topic()).write(checkpoint(now, offsets)));
  }

  SchemaHistory schemasUsed() {
    return schemasUsed;
  }

  Checkpoint checkpoint(Instant now, @Nullable List<LoadedOffsets> offsets) {
    SortedMap<String, String> topicIds = new TreeMap<>();
    topicsSoFar.forEach(name -> topicIds.put(name, requireNonNull(topics.get(name)).id()));
    return new Checkpoint(
        expected.load().id(),
        expected.resumption().coverageOf(digest),
        topicIds,
        schemas,
        expected.partitioner(),
        now.truncatedTo(ChronoUnit.MILLIS).toString(),
        offsets,
        expected.file());
  }
}
