package dev.orderproducer.load;

import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.lifecycle.FailureException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What {@code loads} finds in a load topic.
 *
 * @param mayBeStale whether newer checkpoints may lie behind an open transaction
 */
public record AllLoads(
    List<ListedLoad> loads, List<FailureException> unreadable, boolean mayBeStale) {
  public static AllLoads read(Cluster cluster, String loadTopic) {
    BookkeepingTopic topic = BookkeepingTopic.forCheckpoints(new Load("", loadTopic));
    NewestRecords records = new NewestRecords(loadTopic, key -> true, key -> false);
    boolean reachedEnd =
        cluster
            .topics()
            .find(loadTopic, "Read")
            .map(found -> topic.readWithoutWaiting(cluster, found, records))
            .orElse(true);
    Stream<ListedLoad> ofOneInput =
        records.ofType(Checkpoint.class).map(load -> ListedLoad.of(load, load.coverage().orders()));
    Stream<ListedLoad> ofFeeds =
        OlderFeeds.withCounts(records.ofType(FileCheckpoint.class).toList()).stream()
            .map(file -> ListedLoad.of(file.checkpoint(), file.entry().sent()));
    return new AllLoads(
        Stream.concat(ofOneInput, ofFeeds).sorted(Comparator.comparing(ListedLoad::id)).toList(),
        records.failures(),
        !reachedEnd);
  }
}
