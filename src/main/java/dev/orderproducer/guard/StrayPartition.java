package dev.orderproducer.guard;

import static java.util.Objects.requireNonNull;

import dev.orderproducer.guard.look.Question;
import dev.orderproducer.guard.look.SeenRecord;
import dev.orderproducer.kafka.KeyPartitioner;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Quoted;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A key must go to the partition in which the topic has it. */
final class StrayPartition implements Guard.OfTopic {
  /** With fewer keys, a partitioner may explain them by chance. */
  private static final int KEYS_TO_TELL = 12;

  private static final KeyPartitioner OURS = KeyPartitioner.MURMUR2_RANDOM;

  @Override
  public boolean asks(Question question) {
    return question.asksAboutPartitioner();
  }

  @Override
  public void judge(Question question, List<SeenRecord> newest) {
    Topic topic = question.topic();
    List<SeenRecord> keyed = newest.stream().filter(SeenRecord::hasKey).toList();
    Optional<SeenRecord> stray =
        keyed.stream()
            .filter(record -> partitionOf(record, OURS, topic) != record.partition())
            .findFirst();
    long keys = keyed.stream().map(record -> ByteBuffer.wrap(record.key())).distinct().count();
    Optional<KeyPartitioner> theirs =
        Stream.of(KeyPartitioner.values())
            .filter(
                other ->
                    keys >= KEYS_TO_TELL
                        && keyed.stream()
                            .allMatch(
                                record -> partitionOf(record, other, topic) == record.partition()))
            .findFirst();
    if (stray.isPresent() && (theirs.isPresent() || topic.isCompacted())) {
      String matching =
          theirs
              .map(
                  other ->
                      "Add -X partitioner=%s, which places all %s keys seen as they are."
                          .formatted(other, keys))
              .orElse(
                  "Ask how the topic's writers partition, and set that as partitioner or"
                      + " partitioner.class.");
      throw RefusalException.provisional(
          "The key %s is in partition %s of %s, and would go to %s.%s"
              .formatted(
                  Quoted.of(stray.get().keyText()),
                  stray.get().partition(),
                  topic.name(),
                  partitionOf(stray.get(), OURS, topic),
                  topic.isCompacted() ? " Compaction would keep both." : ""),
          Advice.flag(LoadFlag.PARTITIONER.flag, matching)
              .then("You can insist on Java's with -X partitioner=" + OURS + "."));
    }
  }

  private static int partitionOf(SeenRecord record, KeyPartitioner partitioner, Topic topic) {
    return partitioner.partition(requireNonNull(record.key()), topic.partitionCount());
  }
}
