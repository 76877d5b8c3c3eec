package dev.orderproducer.load;

import dev.orderproducer.kafka.Topic;
import java.util.Map;
import java.util.Optional;

/** What Kafka remembers of earlier runs. The defaults are those of a run that is no load. */
public interface Checkpoints {
  Checkpoints NONE = new Checkpoints() {};

  /**
   * What a read has found.
   *
   * @param heldBack whether a newer checkpoint may lie behind an open transaction
   */
  record Snapshot(Checkpoint checkpoint, boolean heldBack) {
    public static final Snapshot NONE = new Snapshot(Checkpoint.NONE, false);
  }

  /** Fences nobody, and waits for no open transaction. */
  default Snapshot peek() {
    return Snapshot.NONE;
  }

  /**
   * Waits for open transactions. What it finds stays true only after initTransactions, which has
   * settled the load's last transaction and shut out its other writers.
   */
  default Snapshot read() {
    return Snapshot.NONE;
  }

  /** The topic that {@link #create} would make, if the last read found none. */
  default Optional<String> missingTopic() {
    return Optional.empty();
  }

  default void create() {}

  /** Takes a resumption that is proven, this run's schemas, and its count of rejects. */
  default CheckpointWriter writer(
      Resumption from,
      Map<String, Topic> topics,
      SchemaHistory schemas,
      String partitioner,
      long rejected) {
    return CheckpointWriter.NONE;
  }
}
