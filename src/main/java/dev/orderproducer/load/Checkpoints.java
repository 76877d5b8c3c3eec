package dev.orderproducer.load;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What Kafka remembers of earlier runs. The defaults are those of a run that is no load. */
public interface Checkpoints {
  Checkpoints NONE = new Checkpoints() {};

  /**
   * What a read has found.
   *
   * @param checkpoint the record under the load's id
   * @param files those of a per-file load, and the loads named ID-FILE, the newest last
   * @param heldBack whether a newer checkpoint may lie behind an open transaction
   */
  record Snapshot(Checkpoint checkpoint, List<Checkpoint> files, boolean heldBack) {
    public static final Snapshot NONE = new Snapshot(Checkpoint.NONE, List.of(), false);

    public boolean hasSameCheckpoints(Snapshot other) {
      return checkpoint.equals(other.checkpoint) && files.equals(other.files);
    }

    /** A file and its longer copy count once. */
    public long orders() {
      Map<String, Long> longest = new HashMap<>();
      files.stream()
          .filter(file -> file.id().equals(checkpoint.id()))
          .forEach(file -> longest.merge(file.input().firsts().get(0), file.orders(), Math::max));
      return checkpoint.orders() + longest.values().stream().mapToLong(Long::longValue).sum();
    }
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
}
