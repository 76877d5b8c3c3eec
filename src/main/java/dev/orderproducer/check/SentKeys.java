package dev.orderproducer.check;

import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.OrderHash;
import dev.orderproducer.ledger.Sighting;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.LongTable;
import dev.orderproducer.order.Order;
import java.util.BitSet;

/**
 * The keys of a run's new orders, and which of them the feed has sent. It holds no other keys, so
 * it does not grow with the feed's age.
 *
 * <p>An entry is three longs: 112 bits of a hash, the state in the low 24 bits of the second long,
 * and the hash of the value that was sent last, or is about to be.
 */
public final class SentKeys {
  /** The keys of the run's new orders do not fit. */
  public static final class HeapTooSmallException extends RuntimeException {}

  private static final int STATE = 1;
  private static final int VALUE = 2;
  private static final long STATE_BITS = (1L << 24) - 1;

  private static final long STORED = 1;

  /** The topic may have another last value than the entry has. */
  private static final long MAY_DIFFER = 2;

  /** A row of this run has declared the entry's value to be the current one. */
  private static final long DECLARED = 4;

  private static final long SENT_BY_EARLIER_FILE = 8;

  /** The entry belongs to an order that is to be sent from the file whose number follows. */
  private static final long TAKEN = 16;

  private static final int FILE_SHIFT = 5;

  private final OncePer.Identity identity;
  private final OrderHash.Hasher hasher;
  private final LongTable table = new LongTable(3, ~STATE_BITS);
  private final BitSet acceptedFiles = new BitSet();
  private final long maxEntries;
  private boolean hasStoredKeys;
  private int file;
  private long valueOfLastSeen;
  private long expectedOrders;
  private long sumOfExpectedValues;

  public SentKeys(OncePer.Identity identity, OrderHash.Hasher hasher, long maxEntries) {
    this.identity = identity;
    this.hasher = hasher;
    this.maxEntries = maxEntries;
  }

  /** Notes a new order, so that {@link #addStored} can tell whether it has been sent. */
  public void expect(Order order) {
    expectedOrders++;
    if (order.key() != null) {
      OrderHash hash = identity == OncePer.Identity.KEY ? hasher.ofKey(order) : hasher.of(order);
      add(hash);
      sumOfExpectedValues += hash.value();
    }
  }

  /** Notes an order that an earlier run has sent, and whose key it did not store. */
  public void addStored(Order order) {
    addStored(hasher.of(order), false);
  }

  /** Of entries that may be out of sequence, any of a key's values may have been its last. */
  public void addStored(OrderHash order, boolean isInSequence) {
    hasStoredKeys = true;
    if (table.find(identityOf(order), order.keyLow())) {
      long state = table.get(STATE);
      boolean hasSeveral = (state & STORED) != 0 && table.get(VALUE) != order.value();
      table.set(STATE, isInSequence ? STORED : state | STORED | (hasSeveral ? MAY_DIFFER : 0));
      table.set(VALUE, order.value());
    }
  }

  /**
   * Whether each expected order has a key of its own, and is that key's last value. Ask it once the
   * stored keys are added, and before any file is checked. A value's hash covers its key too, so
   * equal sums mean equal orders.
   */
  public boolean allAreUnchanged() {
    return followsLastValues()
        && expectedOrders > 0
        && table.sum(entry -> entry.get(STATE) == STORED ? 1 : 0) == expectedOrders
        && table.sum(entry -> entry.get(VALUE)) == sumOfExpectedValues;
  }

  void beginFile() {
    if (++file > STATE_BITS >>> FILE_SHIFT) {
      throw new RefusalException("A run takes at most 500,000 files; archive the loaded ones.");
    }
  }

  /** From now on, the orders that were taken from the last file count as sent. */
  public void acceptFile() {
    acceptedFiles.set(file);
  }

  /** Tells what is known of an order. It counts only once it is {@link #settle settled}. */
  Sighting see(Order order) {
    OrderHash hash = hasher.of(order);
    if (add(hash) && hasStoredKeys) {
      throw new IllegalStateException("A new order was not held against the stored keys");
    }
    valueOfLastSeen = hash.value();
    boolean isSame = table.get(VALUE) == hash.value();
    if ((table.get(STATE) & DECLARED) != 0 && !isSame) {
      boolean isAbove = table.get(STATE) >>> FILE_SHIFT == file;
      return new Sighting(
          isAbove ? Sighting.Sender.ROW_ABOVE : Sighting.Sender.EARLIER_FILE, false);
    }
    long state = stateInThisFile();
    Sighting.Sender sender = senderIn(state);
    boolean isInDoubt =
        followsLastValues() && sender == Sighting.Sender.EARLIER_RUN && (state & MAY_DIFFER) != 0;
    return new Sighting(sender, isSame && !isInDoubt);
  }

  /** Notes that the order which was seen last is a good one, and whether it is to be sent. */
  void settle(boolean isSent) {
    long state = stateInThisFile() | (followsLastValues() ? DECLARED : 0);
    // If this file is refused, the topic keeps the value that the entry forgets here.
    table.set(STATE, isSent ? state | TAKEN | MAY_DIFFER : state);
    if (isSent) {
      table.set(VALUE, valueOfLastSeen);
    }
  }

  /** An order that was taken from a file which was then refused is not sent after all. */
  private long stateInThisFile() {
    long state = table.get(STATE);
    int lastFile = (int) (state >>> FILE_SHIFT);
    if (lastFile == file) {
      return state;
    }
    boolean wasSent = (state & TAKEN) != 0 && acceptedFiles.get(lastFile);
    return (state & (TAKEN - 1))
        | (wasSent ? SENT_BY_EARLIER_FILE : 0)
        | ((long) file << FILE_SHIFT);
  }

  private static Sighting.Sender senderIn(long state) {
    if ((state & TAKEN) != 0) {
      return Sighting.Sender.ROW_ABOVE;
    }
    if ((state & SENT_BY_EARLIER_FILE) != 0) {
      return Sighting.Sender.EARLIER_FILE;
    }
    return (state & STORED) != 0 ? Sighting.Sender.EARLIER_RUN : Sighting.Sender.NOBODY;
  }

  private boolean followsLastValues() {
    return identity == OncePer.Identity.KEY_AND_LAST_VALUE;
  }

  private boolean valueIsPartOfIdentity() {
    return switch (identity) {
      case KEY, KEY_AND_LAST_VALUE -> false;
      case KEY_AND_VALUE -> true;
      case PLACE -> throw new IllegalStateException("No keys are compared");
    };
  }

  private long identityOf(OrderHash order) {
    return valueIsPartOfIdentity() ? order.keyHigh() ^ order.value() : order.keyHigh();
  }

  /** Goes to the order's entry, and returns whether that is new. */
  private boolean add(OrderHash order) {
    boolean isNew = table.add(identityOf(order), order.keyLow());
    if (table.size() > maxEntries) {
      throw new HeapTooSmallException();
    }
    return isNew;
  }
}
