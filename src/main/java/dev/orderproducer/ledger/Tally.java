package dev.orderproducer.ledger;

import dev.orderproducer.order.Order;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the check through an input, and so learns what the input's next checkpoint covers. */
public final class Tally {
  private final boolean digestsWholeInput;
  private final List<Gap> gaps = new ArrayList<>();
  private final Set<String> topicsOfPrefix = new HashSet<>();

  // Most runs need neither digest, and a short run would notice the loading of their classes.
  private @Nullable LoadDigest ofPrefix;
  private @Nullable LoadDigest ofWholeInput;

  private String firstOrder = "";
  private long orders;
  private long mends;
  private long rejects;
  private boolean inGap;

  /** A feed holds its later files against this one, and so needs the digest of all its orders. */
  public Tally(boolean digestsWholeInput) {
    this.digestsWholeInput = digestsWholeInput;
  }

  public boolean digestsWholeInput() {
    return digestsWholeInput;
  }

  public void addCovered(Order order) {
    addToPrefix(order);
  }

  private void addToPrefix(Order order) {
    count(order);
    topicsOfPrefix.add(order.topic());
    ofPrefix = ofPrefix != null ? ofPrefix : new LoadDigest();
    ofPrefix.add(order);
  }

  /** Adds a good order that stands above the last covered one, where a reject was. */
  public void addMend(Order order) {
    mends++;
    addToPrefix(order);
  }

  /** Adds a good order that stands below all covered ones. */
  public void addNew(Order order) {
    count(order);
    if (digestsWholeInput) {
      ofWholeInput = ofWholeInput != null ? ofWholeInput : digestOfPrefix();
      ofWholeInput.add(order);
    }
  }

  public void addReject() {
    inGap = true;
    rejects++;
  }

  private void count(Order order) {
    if (orders == 0 && digestsWholeInput) {
      firstOrder = LoadDigest.shortDigestOf(order);
    }
    if (inGap && gaps.size() <= Gap.MAX) {
      gaps.add(new Gap(orders, LoadDigest.shortDigestOf(order)));
    }
    inGap = false;
    orders++;
  }

  /** The short digest of the first good order. Only a feed's tally knows it. */
  public String firstOrder() {
    return firstOrder;
  }

  public long mends() {
    return mends;
  }

  /** A new digest that has the covered orders, and the mends among them. */
  public LoadDigest digestOfPrefix() {
    return ofPrefix != null ? ofPrefix.copy() : new LoadDigest();
  }

  public Set<String> topicsOfPrefix() {
    return topicsOfPrefix;
  }

  /** What a checkpoint covers that ends with the orders in this digest. */
  public Coverage coverageOf(LoadDigest digest) {
    List<Gap> passed = gaps.stream().filter(gap -> gap.orders() < digest.orders()).toList();
    return new Coverage(
        digest.orders(), digest.hex(), passed.size() > Gap.MAX ? null : passed, rejects);
  }

  /** What the checkpoint of a feed's file covers once the whole file is committed. */
  public Coverage foreseenCoverage() {
    return coverageOf(ofWholeInput != null ? ofWholeInput : digestOfPrefix());
  }
}
