package dev.orderproducer.load;

import dev.orderproducer.order.Order;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows a read through an input. It proves that the orders which a checkpoint covers are still
 * the same, and finds the mends among them.
 */
public final class Resumption {
  private final Coverage earlier;
  private final boolean digestsWholeInput;
  private final Map<Long, String> ordersAfterOldGaps = new HashMap<>();
  private final List<Gap> gaps = new ArrayList<>();
  private final Set<String> coveredTopics = new HashSet<>();

  // Each digest is made only once it differs from the one above it.
  private @Nullable LoadDigest committedDigest;
  private @Nullable LoadDigest digestWithMends;
  private @Nullable LoadDigest wholeInputDigest;

  private long orders;
  private long rejects;
  private boolean inGap;
  private boolean matchedAllCommitted;

  private Resumption(Coverage earlier, boolean digestsWholeInput) {
    this.earlier = earlier;
    this.digestsWholeInput = digestsWholeInput;
    this.matchedAllCommitted = earlier.orders() == 0;
    earlier.knownGaps().forEach(gap -> ordersAfterOldGaps.put(gap.orders(), gap.next()));
  }

  public static Resumption from(Coverage earlier) {
    return new Resumption(earlier, false);
  }

  /**
   * A feed compares its later files with what this one will commit, so it needs the digest of all
   * orders.
   */
  public static Resumption digestingWholeInput(Coverage earlier) {
    return new Resumption(earlier, true);
  }

  /** Whether all committed orders have been found. Until then, any other order is a mend. */
  public boolean hasMatchedAllCommitted() {
    return matchedAllCommitted;
  }

  /** Whether the input's next order stands where a committed one must. */
  public boolean covers(Order order) {
    if (matchedAllCommitted) {
      return false;
    }
    String afterGap =
        ordersAfterOldGaps.isEmpty() ? null : ordersAfterOldGaps.get(committedDigest().orders());
    return afterGap == null || afterGap.equals(LoadDigest.shortDigestOf(order));
  }

  public void addCovered(Order order) {
    count(order);
    coveredTopics.add(order.topic());
    committedDigest().add(order);
    if (digestWithMends != null) {
      digestWithMends.add(order);
    }
    matchedAllCommitted =
        committedDigest().orders() == earlier.orders()
            && committedDigest().hex().equals(earlier.sha256());
  }

  /** Adds a good order that the checkpoint does not cover, whether it is to be sent or skipped. */
  public void addNew(Order order) {
    count(order);
    if (!matchedAllCommitted) {
      coveredTopics.add(order.topic());
      digestWithMends = digestWithMends != null ? digestWithMends : committedDigest().copy();
      digestWithMends.add(order);
    } else if (digestsWholeInput) {
      wholeInputDigest =
          wholeInputDigest != null ? wholeInputDigest : digestUpToLastCovered().copy();
      wholeInputDigest.add(order);
    }
  }

  public void addReject() {
    inGap = true;
    rejects++;
  }

  private void count(Order order) {
    if (inGap && gaps.size() <= Gap.MAX) {
      gaps.add(new Gap(orders, LoadDigest.shortDigestOf(order)));
    }
    inGap = false;
    orders++;
  }

  private LoadDigest committedDigest() {
    committedDigest = committedDigest != null ? committedDigest : new LoadDigest();
    return committedDigest;
  }

  LoadDigest digestUpToLastCovered() {
    return digestWithMends != null ? digestWithMends : committedDigest();
  }

  /** The topics of the covered orders and of the mends among them. */
  Set<String> coveredTopics() {
    return coveredTopics;
  }

  /** What a checkpoint covers that ends with the orders in this digest. */
  Coverage coverageOf(LoadDigest digest) {
    List<Gap> passed = gaps.stream().filter(gap -> gap.orders() < digest.orders()).toList();
    return new Coverage(
        digest.orders(), digest.hex(), passed.size() > Gap.MAX ? null : passed, rejects);
  }

  public Coverage foreseenCoverage() {
    return coverageOf(wholeInputDigest != null ? wholeInputDigest : digestUpToLastCovered());
  }
}
