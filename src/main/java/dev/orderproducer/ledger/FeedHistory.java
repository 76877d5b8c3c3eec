package dev.orderproducer.ledger;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a feed must remember of its past beside its checkpoints and its keys.
 *
 * @param closedChoices those of {@code --once-per} that would now send some orders twice
 * @param columns those of its latest CSV file, or none if that is unknown
 * @param flagsFrom the checkpoints with lower numbers were made under other flags for reading rows
 * @param onlyTombstones whether it has sent nothing else, so that its values are not yet settled
 * @param sent how many orders it has sent without a checkpoint
 */
public record FeedHistory(
    Set<OncePer> closedChoices,
    List<String> columns,
    long flagsFrom,
    boolean onlyTombstones,
    long sent) {

  public static final FeedHistory NONE = new FeedHistory(Set.of(), List.of(), 0, false, 0);

  public FeedHistory closing(Predicate<OncePer> closed) {
    Set<OncePer> all = new TreeSet<>(closedChoices);
    Stream.of(OncePer.values()).filter(closed).forEach(all::add);
    return new FeedHistory(all, columns, flagsFrom, onlyTombstones, sent);
  }

  public FeedHistory withColumns(List<String> others) {
    return new FeedHistory(closedChoices, others, flagsFrom, onlyTombstones, sent);
  }

  FeedHistory withFlagsFrom(long number) {
    return new FeedHistory(closedChoices, columns, number, onlyTombstones, sent);
  }

  FeedHistory withOnlyTombstones(boolean only) {
    return new FeedHistory(closedChoices, columns, flagsFrom, only, sent);
  }

  public FeedHistory afterSending(long orders) {
    return new FeedHistory(closedChoices, columns, flagsFrom, onlyTombstones, sent + orders);
  }
}
