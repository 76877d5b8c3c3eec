package dev.orderproducer.order;

import java.util.Arrays;
import java.util.function.ToLongFunction;

/**
 * A hash table for millions of entries, each of a few longs and no object. An entry is known by its
 * first long, and by some bits of its second. It takes at most 12.5 bytes of heap for each long.
 */
public final class LongTable {
  /** The table has parts that grow one at a time, so that no copy of the whole is ever needed. */
  private static final int PARTS = 256;

  private static final int FIRST_ENTRIES = 4;
  private static final long[] EMPTY = new long[0];

  private final int width;
  private final long keyBitsOfSecond;
  private final long[][] parts = new long[PARTS][];
  private final int[] sizes = new int[PARTS];
  private long size;

  // The entry that was found or added last.
  private long[] slots = EMPTY;
  private int at;

  public LongTable(int width, long keyBitsOfSecond) {
    this.width = width;
    this.keyBitsOfSecond = keyBitsOfSecond;
    Arrays.fill(parts, EMPTY);
  }

  public long size() {
    return size;
  }

  /** Goes to the entry for these two halves of a hash, and returns whether there is one. */
  public boolean find(long high, long low) {
    slots = parts[Math.floorMod(low, PARTS)];
    if (slots.length == 0) {
      return false;
    }
    at = slotFor(slots, nonZero(high), low);
    return slots[at] != 0;
  }

  /**
   * Goes to the entry, and returns whether it is new. A new one has 0 in all bits but its key's.
   */
  public boolean add(long high, long low) {
    if (find(high, low)) {
      return false;
    }
    int part = Math.floorMod(low, PARTS);
    if (++sizes[part] * 5L > slots.length / width * 4L) {
      slots = parts[part] = enlarged(slots);
      at = slotFor(slots, nonZero(high), low);
    }
    slots[at] = nonZero(high);
    slots[at + 1] = low & keyBitsOfSecond;
    size++;
    return true;
  }

  /** A long of the current entry, without the bits of its key. */
  public long get(int index) {
    return index == 1 ? slots[at + 1] & ~keyBitsOfSecond : slots[at + index];
  }

  public void set(int index, long value) {
    slots[at + index] = index == 1 ? (slots[at + 1] & keyBitsOfSecond) | value : value;
  }

  /** Goes to each entry in turn, and adds up what the function makes of it. */
  public long sum(ToLongFunction<LongTable> ofEntry) {
    long sum = 0;
    for (long[] part : parts) {
      slots = part;
      for (at = 0; at < part.length; at += width) {
        sum += part[at] == 0 ? 0 : ofEntry.applyAsLong(this);
      }
    }
    return sum;
  }

  /** A slot that starts with 0 is free. */
  private static long nonZero(long high) {
    return high == 0 ? 1 : high;
  }

  private long[] enlarged(long[] old) {
    long[] larger = new long[Math.max(FIRST_ENTRIES, old.length / width * 5 / 4 + 1) * width];
    for (int from = 0; from < old.length; from += width) {
      if (old[from] != 0) {
        System.arraycopy(old, from, larger, slotFor(larger, old[from], old[from + 1]), width);
      }
    }
    return larger;
  }

  /** Where an entry is, or would go. */
  private int slotFor(long[] part, long high, long low) {
    int slot = width * Math.floorMod(high, part.length / width);
    while (part[slot] != 0
        && (part[slot] != high || ((part[slot + 1] ^ low) & keyBitsOfSecond) != 0)) {
      slot = slot + width == part.length ? 0 : slot + width;
    }
    return slot;
  }
}
