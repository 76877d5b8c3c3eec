package dev.orderproducer.check;

import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.OrderHash;
import dev.orderproducer.ledger.Sighting;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.order.LongTable;
import dev.orderproducer.order.Order;
import java.util.BitSet;
import java.util.Locale;

/**
 * The keys of a run's new orders, and which of them the feed has sent. It holds no other keys, so
 * it does not grow with the feed's age.
 *
 * <p>An entry is three longs: 112 bits of a hash, the state in the low 24 bits of the second long,
 * and the hash of the value that was sent last.
 */
public final class SentKeys {
  private static final int BYTES_PER_ENTRY = 40;
  private static final int STATE = 1;
  private static final int VALUE = 2;
  private static final long STATE_BITS = (1L << 24) - 1;

  private static final long STORED = 1;
  private static final long SENT_BY_EARLIER_FILE = 2;

  /** The entry belongs to an order that is to be sent from the file whose number follows. */
  private static final long TAKEN = 4;

  private static final int FILE_SHIFT = 3;

  private final OncePer oncePer;
  private final boolean valueIsPartOfIdentity;
  private final OrderHash.Hasher hasher;
  private final LongTable table = new LongTable(3, ~STATE_BITS);
  private final BitSet acceptedFiles = new BitSet();
  private final long maxEntries;
  private boolean hasStoredKeys;
  private int file;

  /** The keys may take at most half of the heap. */
  public SentKeys(OncePer oncePer, OrderHash.Hasher hasher, long heapBytes) {
    this.oncePer = oncePer;
    this.valueIsPartOfIdentity =
        switch (oncePer.identity) {
          case KEY -> false;
          case KEY_AND_VALUE -> true;
          case PLACE -> throw new IllegalArgumentException("No keys are compared");
        };
    this.hasher = hasher;
    this.maxEntries = heapBytes / 2 / BYTES_PER_ENTRY;
  }

  public boolean isFull() {
    return table.size() > maxEntries;
  }

  /** Notes a new order, so that {@link #addStored} can tell whether it has been sent. */
  public void expect(Order order) {
    if (order.key() != null) {
      add(valueIsPartOfIdentity ? hasher.of(order) : hasher.ofKey(order));
    }
  }

  /** Notes an order that an earlier run has sent. */
  public void addStored(Order order) {
    addStored(hasher.of(order));
  }

  public void addStored(OrderHash order) {
    hasStoredKeys = true;
    if (table.find(identityOf(order), order.keyLow())) {
      table.set(STATE, STORED);
      table.set(VALUE, order.value());
    }
  }

  void beginFile() {
    if (++file > STATE_BITS >>> FILE_SHIFT) {
      throw new IllegalStateException("A run has too many files");
    }
  }

  /** From now on, the orders that were taken from the last file count as sent. */
  public void acceptFile() {
    acceptedFiles.set(file);
  }

  /** Tells what is known of an order, and takes it if it is to be sent. */
  Sighting see(Order order) {
    OrderHash hash = hasher.of(order);
    if (add(hash) && hasStoredKeys) {
      throw new IllegalStateException("A new order was not held against the stored keys");
    }
    long state = stateInThisFile();
    Sighting seen = new Sighting(senderIn(state), table.get(VALUE) == hash.value());
    if (oncePer.actionOn(seen) == OncePer.Action.SEND) {
      state |= TAKEN;
      table.set(VALUE, hash.value());
    }
    table.set(STATE, state);
    return seen;
  }

  /** An order that was taken from a file which was then refused is not sent after all. */
  private long stateInThisFile() {
    long state = table.get(STATE);
    int lastFile = (int) (state >>> FILE_SHIFT);
    if (lastFile == file) {
      return state;
    }
    boolean wasSent = (state & TAKEN) != 0 && acceptedFiles.get(lastFile);
    return (state & (STORED | SENT_BY_EARLIER_FILE))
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

  private long identityOf(OrderHash order) {
    return valueIsPartOfIdentity ? order.keyHigh() ^ order.value() : order.keyHigh();
  }

  /** Returns whether the entry is new. */
  private boolean add(OrderHash order) {
    boolean isNew = table.add(identityOf(order), order.keyLow());
    if (isFull()) {
      throw new RefusalException(
          String.format(
              Locale.ROOT,
              "This run has more than about %,d new orders, whose keys do not fit Java's heap; name"
                  + " fewer files, or raise the heap with -Xmx.",
              maxEntries));
    }
    return isNew;
  }
}
