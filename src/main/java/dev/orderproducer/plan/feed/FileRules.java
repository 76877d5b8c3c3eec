package dev.orderproducer.plan.feed;

import dev.orderproducer.check.LoadRules;
import dev.orderproducer.load.LoadDigest;
import dev.orderproducer.load.OrderHash;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Row;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Holds each new order of one file against all that the feed has sent. */
public final class FileRules implements LoadRules {
  private final OncePer oncePer;
  private final SentKeys sent;
  private final KnownFiles known;
  private final Predicate<String> isCompacted;
  private final boolean firstNewRowMayBeMend;
  private final OrderHash.Hasher hasher;
  private final Set<String> mendsThatAreFirstOrders = new HashSet<>();
  private String firstOrder = "";
  private long newOrders;
  private boolean passedCoveredOrders;
  private long sentByEarlierRuns;
  private long sentByThisRun;
  private long changed;

  public FileRules(
      OncePer oncePer,
      SentKeys sent,
      OrderHash.Hasher hasher,
      KnownFiles known,
      Predicate<String> isCompacted,
      Optional<KnownFile> continued) {
    this.oncePer = oncePer;
    this.sent = sent;
    this.hasher = hasher;
    this.known = known;
    this.isCompacted = isCompacted;
    // Where no later file has followed, the mend of a last row is no different from a new row.
    this.firstNewRowMayBeMend =
        continued
            .filter(
                file ->
                    file.coverage().mayEndInReject()
                        && file.entry().number() + 1 < known.nextNumber())
            .isPresent();
  }

  @Override
  public void covered(Order order, Row row) {
    noteFirst(order);
  }

  @Override
  public boolean sends(Order order, Order encoded, Row row, boolean isMend) {
    noteFirst(order);
    newOrders++;
    if (isMend || (firstNewRowMayBeMend && !passedCoveredOrders)) {
      addMend(order, row, isMend);
    }
    passedCoveredOrders |= !isMend;
    if (!oncePer.comparesKeys()) {
      return true;
    }
    if (order.key() == null) {
      throw FeedRefusals.noKey(row.place());
    }
    return sendsByKey(order, row);
  }

  private void noteFirst(Order order) {
    firstOrder = firstOrder.isEmpty() ? LoadDigest.shortDigestOf(order) : firstOrder;
  }

  private void addMend(Order order, Row row, boolean isSurelyMend) {
    if (oncePer == OncePer.FILE && isCompacted.test(order.topic())) {
      throw FeedRefusals.mendOnCompactedTopic(row.place(), isSurelyMend);
    }
    String digest = LoadDigest.shortDigestOf(order);
    if (!known.withFirstOrder(digest).isEmpty()) {
      mendsThatAreFirstOrders.add(digest);
    }
  }

  private boolean sendsByKey(Order order, Row row) {
    OrderHash hash = hasher.of(order);
    SentKeys.Sighting key = sent.seeKey(hash);
    SentKeys.Sighting keyAndValue = sent.seeKeyAndValue(hash);
    boolean sameValue = keyAndValue.sender() != SentKeys.Sender.NOBODY;
    SentKeys.Sender sender =
        oncePer == OncePer.ORDER || sameValue ? keyAndValue.sender() : key.sender();
    if (sender == SentKeys.Sender.NOBODY) {
      sent.take(hash);
      return true;
    }
    if (oncePer == OncePer.UNSAID) {
      throw FeedRefusals.keyCameAgain(
          order, row.place(), key.seenInThisFile(), sameValue, isCompacted.test(order.topic()));
    }
    if (oncePer == OncePer.KEY && key.seenInThisFile() && !keyAndValue.seenInThisFile()) {
      throw FeedRefusals.mayBeLineItems(order, row.place(), isCompacted.test(order.topic()));
    }
    sentByEarlierRuns += sender == SentKeys.Sender.EARLIER_RUN ? 1 : 0;
    sentByThisRun += sender == SentKeys.Sender.THIS_RUN ? 1 : 0;
    changed += sameValue ? 0 : 1;
    return false;
  }

  public GoodOrders goodOrders() {
    return new GoodOrders(firstOrder, mendsThatAreFirstOrders, newOrders > 0);
  }

  /** The new orders that are not sent. */
  public Skipped skipped() {
    return new Skipped(sentByEarlierRuns, sentByThisRun, changed);
  }
}
