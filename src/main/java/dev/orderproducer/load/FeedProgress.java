package dev.orderproducer.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The record of a per-file load as a whole, which is committed with each file's checkpoint. */
public final class FeedProgress {
  private Checkpoint whole;

  public FeedProgress(Checkpoint whole) {
    this.whole = whole;
  }

  public List<Checkpoint> withWhole(Checkpoint ofFile) {
    SortedMap<String, String> topicIds = new TreeMap<>(whole.topicIds());
    topicIds.putAll(ofFile.topicIds());
    String partitioner =
        requireNonNullElse(whole.partitioner(), requireNonNull(ofFile.partitioner()));
    whole =
        new Checkpoint(
            whole.key(),
            0,
            "",
            topicIds,
            SchemaHistory.PLAIN,
            partitioner,
            ofFile.time(),
            0,
            List.of(),
            whole.input());
    return List.of(whole, ofFile);
  }
}
