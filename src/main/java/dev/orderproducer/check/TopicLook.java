package dev.orderproducer.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.KeyPartitioner;
import dev.orderproducer.kafka.Topic;
import dev.orderproducer.order.WireFormat;
import dev.orderproducer.run.Background;
import dev.orderproducer.run.RefusalException;
import dev.orderproducer.wording.Quoted;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks how a topic's other writers write, since a run can be exact and still not fit where it
 * lands.
 */
public final class TopicLook {
  /** With fewer, a partitioner may explain them by chance. */
  private static final int KEYS_TO_TELL = 12;

  /**
   * What a run needs to know of one topic.
   *
   * @param plain the parts that would go out as plain text, without the user's having said so
   * @param hashed whether its keys would be placed by the default partitioner, likewise
   */
  public record Question(Topic topic, Set<WireFormat.Part> plain, boolean hashed) {
    boolean matters() {
      return topic.exists() && (!plain.isEmpty() || (hashed && topic.partitionCount() > 1));
    }
  }

  private final Cluster cluster;
  private final List<Question> questions;
  private final @Nullable Future<TopicTails> tails;

  /** Starts to look, in the background. */
  public TopicLook(Cluster cluster, List<Question> asked) {
    this.cluster = cluster;
    this.questions = asked.stream().filter(Question::matters).toList();
    List<Topic> topics = questions.stream().map(Question::topic).distinct().toList();
    this.tails =
        topics.isEmpty()
            ? null
            : Background.start(
                () -> new TopicTails(cluster.inBackground(cluster.timeout()), topics));
  }

  public void requireFit() {
    if (tails == null) {
      return;
    }
    cluster.finishes("the topic's newest records", tails, cluster.stop()::requested);
    cluster.stop().check();
    TopicTails seen = Background.result(tails);
    seen.denied.forEach(
        name ->
            cluster
                .notes()
                .note(
                    "Could not look how "
                        + name
                        + " is written by others; Read on it would let us."));
    for (Question question : questions) {
      List<List<TopicTails.Seen>> partitions =
          question.topic().partitions().stream()
              .map(partition -> seen.records.getOrDefault(partition, List.of()))
              .toList();
      Stream.of(WireFormat.Part.VALUE, WireFormat.Part.KEY)
          .filter(question.plain()::contains)
          .forEach(part -> requirePlain(question.topic(), part, partitions));
      if (question.hashed()) {
        requireSamePartitioner(
            question.topic(),
            partitions.stream()
                .flatMap(List::stream)
                .filter(record -> record.key() != null && record.key().length > 0)
                .toList());
      }
    }
  }

  private static void requirePlain(
      Topic topic, WireFormat.Part part, List<List<TopicTails.Seen>> partitions) {
    if (partitions.stream()
        .flatMap(
            records ->
                records.stream()
                    .filter(record -> record.framed().containsKey(part))
                    .reduce((older, newer) -> newer)
                    .stream())
        .max(Comparator.comparingLong(TopicTails.Seen::timestamp))
        .map(newest -> newest.framed().get(part))
        .orElse(false)) {
      throw RefusalException.provisional(
          "The newest %s in %s has a schema, and plain text would stop the topic's readers. Give --registry, and if need be %s, to encode the %1$ss, or %3$s none to send them as they are."
              .formatted(part, topic.name(), part.flag()));
    }
  }

  private static void requireSamePartitioner(Topic topic, List<TopicTails.Seen> keyed) {
    BiFunction<KeyPartitioner, TopicTails.Seen, Integer> place =
        (partitioner, record) ->
            partitioner.partition(requireNonNull(record.key()), topic.partitionCount());
    Optional<TopicTails.Seen> stray =
        keyed.stream()
            .filter(
                record -> place.apply(KeyPartitioner.MURMUR2_RANDOM, record) != record.partition())
            .findFirst();
    long keys = keyed.stream().map(record -> ByteBuffer.wrap(record.key())).distinct().count();
    Optional<KeyPartitioner> theirs =
        Stream.of(KeyPartitioner.values())
            .filter(
                other ->
                    keys >= KEYS_TO_TELL
                        && keyed.stream()
                            .allMatch(record -> place.apply(other, record) == record.partition()))
            .findFirst();
    if (stray.isPresent() && (theirs.isPresent() || topic.isCompacted())) {
      throw RefusalException.provisional(
          "The key %s is in partition %s of %s, and would go to %s. %s, or insist on Java's with -X partitioner=%s."
              .formatted(
                  Quoted.of(new String(requireNonNull(stray.get().key()), UTF_8)),
                  stray.get().partition(),
                  topic.name(),
                  place.apply(KeyPartitioner.MURMUR2_RANDOM, stray.get()),
                  theirs
                      .map(
                          other ->
                              "Add -X partitioner="
                                  + other
                                  + ", which places all "
                                  + keys
                                  + " keys seen as they are")
                      .orElse(
                          "Compaction would keep both. Ask how the topic's writers partition, and"
                              + " set that as partitioner or partitioner.class"),
                  KeyPartitioner.MURMUR2_RANDOM));
    }
  }
}
