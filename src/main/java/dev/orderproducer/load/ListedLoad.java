package dev.orderproducer.load;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One line of {@code loads}: a load of one input, or a file of a feed. */
public record ListedLoad(
    String id,
    @Nullable String file,
    long ordersSent,
    long rejected,
    Set<String> topics,
    @Nullable String time) {

  static ListedLoad of(Checkpoint checkpoint, long ordersSent) {
    return new ListedLoad(
        checkpoint.loadId(),
        checkpoint.file(),
        ordersSent,
        checkpoint.coverage().rejected(),
        checkpoint.topicIds().keySet(),
        checkpoint.time());
  }
}
