package dev.orderproducer.order;

import java.util.Arrays;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * A few numbers for each of millions of keys. It keeps only a hash of 72 bits, so two keys in
 * billions may be taken for one.
 */
public final class KeyTable {
  private final int numbersPerKey;
  private final LongTable table;

  public KeyTable(int numbersPerKey) {
    this.numbersPerKey = numbersPerKey;
    this.table = new LongTable(1 + numbersPerKey, 0);
  }

  /** Returns the key's numbers, or null if it is not in the table. */
  public long @Nullable [] get(byte[] key) {
    long[] hash = MurmurHash3.hash128x64(key);
    return table.find(hash[0], hash[1]) ? current() : null;
  }

  /** Returns the numbers that the key had before, or null if it is new. */
  public long @Nullable [] put(byte[] key, long... numbers) {
    long[] hash = MurmurHash3.hash128x64(key);
    long[] before = table.add(hash[0], hash[1]) ? null : current();
    for (int i = 0; i < numbersPerKey; i++) {
      table.set(1 + i, numbers[i]);
    }
    return before;
  }

  private long[] current() {
    long[] numbers = new long[numbersPerKey];
    Arrays.setAll(numbers, i -> table.get(1 + i));
    return numbers;
  }
}
