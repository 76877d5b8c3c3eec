package dev.orderproducer.plan.feed;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.load.OrderHash;
import java.util.BitSet;
import java.util.Locale;

/**
 * The keys of a run's new orders, and which of them the feed has sent. It holds no other keys, so
 * it does not grow with the feed's age.
 *
 * <p>Each order has two entries: one for its key, and one for its key together with its value. An
 * entry is two longs. They hold 112 bits of its hash, and in the low 24 bits its state.
 */
public final class SentKeys {
  /** What an order's two entries take when the table is emptiest. */
  private static final int BYTES_PER_ORDER = 64;

  /** The table has parts that grow one at a time, so that no copy of the whole is ever needed. */
  private static final int PARTS = 256;

  private static final int FIRST_ENTRIES = 4;
  private static final long STATE = (1L << 24) - 1;

  /** Set in every entry, so that a free slot is 0. */
  private static final long USED = 1;

  private static final long STORED = 2;
  private static final long SENT_BY_EARLIER_FILE = 4;

  /** The entry belongs to an order that is to be sent from the file whose number follows. */
  private static final long TAKEN = 8;

  private static final int FILE_SHIFT = 4;

  /** Who has sent a key. */
  public enum Sender {
    NOBODY,
    EARLIER_RUN,
    /** An earlier file of this run, or an earlier row of this file. */
    THIS_RUN
  }

  /** What is known of a key, or of a key with a value, when an order brings it. */
  public record Sighting(Sender sender, boolean seenInThisFile) {}

  private final long[][] parts = new long[PARTS][2 * FIRST_ENTRIES];
  private final int[] sizes = new int[PARTS];
  private final BitSet acceptedFiles = new BitSet();
  private final long maxEntries;
  private long entries;
  private int file;

  /** The keys may take at most half of the heap. */
  public SentKeys(long heapBytes) {
    this.maxEntries = heapBytes / BYTES_PER_ORDER;
  }

  public boolean isFull() {
    return entries > maxEntries;
  }

  public void index(OrderHash order) {
    insert(order.keyHigh(), order.keyLow());
    insert(withValue(order), order.keyLow());
    if (isFull()) {
      throw new RefusalException(
          String.format(
              Locale.ROOT,
              "This run has more than about %,d new orders, whose keys do not fit Java's heap; name"
                  + " fewer files, or raise the heap with -Xmx.",
              maxEntries / 2));
    }
  }

  /** Notes an order that an earlier run has sent. */
  public void addStored(OrderHash order) {
    long[] part = partOf(order.keyLow());
    int key = find(part, order.keyHigh(), order.keyLow());
    if (part[key + 1] != 0) {
      part[key + 1] |= STORED;
      int pair = find(part, withValue(order), order.keyLow());
      part[pair + 1] |= part[pair + 1] != 0 ? STORED : 0;
    }
  }

  public void beginFile() {
    if (++file > STATE >>> FILE_SHIFT) {
      throw new IllegalStateException("A run has too many files");
    }
  }

  /** From now on, the orders that were taken from this file count as sent. */
  public void acceptFile() {
    acceptedFiles.set(file);
  }

  public Sighting seeKey(OrderHash order) {
    return see(order.keyHigh(), order.keyLow());
  }

  public Sighting seeKeyAndValue(OrderHash order) {
    return see(withValue(order), order.keyLow());
  }

  /** Notes that an order which has just been seen is to be sent. */
  public void take(OrderHash order) {
    long[] part = partOf(order.keyLow());
    part[find(part, order.keyHigh(), order.keyLow()) + 1] |= TAKEN;
    part[find(part, withValue(order), order.keyLow()) + 1] |= TAKEN;
  }

  private Sighting see(long high, long low) {
    long[] part = partOf(low);
    int at = find(part, high, low) + 1;
    if (part[at] == 0) {
      throw new IllegalStateException("A new order was not indexed");
    }
    int lastFile = (int) ((part[at] & STATE) >>> FILE_SHIFT);
    if (lastFile != file) {
      boolean wasSent = (part[at] & TAKEN) != 0 && acceptedFiles.get(lastFile);
      long lasting = part[at] & (~STATE | USED | STORED | SENT_BY_EARLIER_FILE);
      part[at] = lasting | (wasSent ? SENT_BY_EARLIER_FILE : 0) | ((long) file << FILE_SHIFT);
    }
    Sender sender =
        (part[at] & STORED) != 0
            ? Sender.EARLIER_RUN
            : (part[at] & (SENT_BY_EARLIER_FILE | TAKEN)) != 0 ? Sender.THIS_RUN : Sender.NOBODY;
    return new Sighting(sender, lastFile == file);
  }

  private static long withValue(OrderHash order) {
    return order.keyHigh() ^ order.value();
  }

  private static int partNumber(long low) {
    return Math.floorMod(low, PARTS);
  }

  private long[] partOf(long low) {
    return parts[partNumber(low)];
  }

  private void insert(long high, long low) {
    long[] part = partOf(low);
    int at = find(part, high, low);
    if (part[at + 1] != 0) {
      return;
    }
    part[at] = high;
    part[at + 1] = (low & ~STATE) | USED;
    entries++;
    if (++sizes[partNumber(low)] * 8L >= part.length * 3L) {
      parts[partNumber(low)] = enlarged(part);
    }
  }

  private static long[] enlarged(long[] part) {
    long[] larger = new long[2 * (part.length * 3 / 4)];
    for (int at = 0; at < part.length; at += 2) {
      if (part[at + 1] != 0) {
        System.arraycopy(part, at, larger, find(larger, part[at], part[at + 1]), 2);
      }
    }
    return larger;
  }

  /** Where an entry is, or would go. */
  private static int find(long[] part, long high, long low) {
    int at = 2 * Math.floorMod(high, part.length / 2);
    while (part[at + 1] != 0 && (part[at] != high || ((part[at + 1] ^ low) & ~STATE) != 0)) {
      at = (at + 2) % part.length;
    }
    return at;
  }
}
