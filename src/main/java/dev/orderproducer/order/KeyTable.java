package dev.orderproducer.order;

import java.util.Arrays;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * A few numbers for each of millions of keys, without an object for each. It keeps only a hash of
 * 72 bits, so two keys in billions may be taken for one. A key takes at most 16 bytes of heap, and
 * 16 more for each number.
 */
public final class KeyTable {
  /** The table has parts that grow one at a time, so that no copy of the whole is ever needed. */
  private static final int PARTS = 256;

  private static final int FIRST_SLOTS = 4;

  /** A slot holds a hash, or 0 if it is free, and then the numbers. */
  private final int slotLength;

  private final long[][] parts = new long[PARTS][];
  private final int[] sizes = new int[PARTS];

  public KeyTable(int numbersPerKey) {
    this.slotLength = 1 + numbersPerKey;
  }

  /** Returns the numbers that the key had before, or null if it is new. */
  public long @Nullable [] put(byte[] key, long... numbers) {
    long[] hashes = MurmurHash3.hash128x64(key);
    long hash = hashes[0] == 0 ? 1 : hashes[0];
    int part = Math.floorMod(hashes[1], PARTS);
    if (sizes[part] == 0) {
      parts[part] = new long[FIRST_SLOTS * slotLength];
    }
    long[] slots = parts[part];
    int at = find(slots, hash);
    long[] before = slots[at] == 0 ? null : Arrays.copyOfRange(slots, at + 1, at + slotLength);
    slots[at] = hash;
    System.arraycopy(numbers, 0, slots, at + 1, slotLength - 1);
    if (before == null && ++sizes[part] * 4L >= slots.length / slotLength * 3L) {
      parts[part] = enlarged(slots);
    }
    return before;
  }

  private long[] enlarged(long[] slots) {
    long[] larger = new long[slots.length / slotLength * 3 / 2 * slotLength];
    for (int at = 0; at < slots.length; at += slotLength) {
      if (slots[at] != 0) {
        System.arraycopy(slots, at, larger, find(larger, slots[at]), slotLength);
      }
    }
    return larger;
  }

  /** Where a hash is, or would go. */
  private int find(long[] slots, long hash) {
    int at = slotLength * Math.floorMod(hash, slots.length / slotLength);
    while (slots[at] != 0 && slots[at] != hash) {
      at = (at + slotLength) % slots.length;
    }
    return at;
  }
}
