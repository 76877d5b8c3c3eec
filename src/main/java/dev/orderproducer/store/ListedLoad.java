package dev.orderproducer.store;

import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Ledger;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One line of {@code loads}: a checkpoint, or what a feed has sent without any. */
public record ListedLoad(
    String id,
    @Nullable String file,
    long ordersSent,
    long rejected,
    Set<String> topics,
    @Nullable String time) {

  static Stream<ListedLoad> linesOf(Ledger ledger) {
    Stream<ListedLoad> withoutCheckpoint =
        Stream.of(
                new ListedLoad(
                    ledger.loadId(),
                    null,
                    ledger.history().sent(),
                    0,
                    ledger.settings().topicIds().keySet(),
                    ledger.time()))
            .filter(line -> line.ordersSent() > 0);
    return Stream.concat(ledger.checkpoints().stream().map(ListedLoad::of), withoutCheckpoint);
  }

  private static ListedLoad of(Checkpoint checkpoint) {
    return new ListedLoad(
        checkpoint.loadId(),
        checkpoint.entry().name(),
        checkpoint.entry().sent(),
        checkpoint.coverage().rejected(),
        checkpoint.topicIds().keySet(),
        checkpoint.time());
  }
}
