package dev.orderproducer.order;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Where each key of a read was first seen, in at most 32 bytes for each. It keeps only a hash, so
 * at worst two keys in billions are taken for one, and the run refused.
 */
public final class SeenKeys {
  /** Each grows by itself, so that no copy of the whole is ever needed. */
  private static final int TABLES = 256;

  private static final int LINE_BITS = 40;

  /** Pairs of a hash and a place. No place is 0. */
  private final long[][] tables = new long[TABLES][];

  private final int[] sizes = new int[TABLES];
  private final List<String> files = new ArrayList<>();

  /** Returns the earlier place, if there is one. */
  public Optional<Place> add(byte[] key, Place place) {
    if (files.isEmpty() || !files.get(files.size() - 1).equals(place.input())) {
      files.add(place.input());
    }
    long[] hash = MurmurHash3.hash128x64(key);
    int table = Math.floorMod(hash[1], TABLES);
    if (sizes[table] == 0) {
      tables[table] = new long[8];
    }
    long[] pairs = tables[table];
    int slot = slot(pairs, hash[0]);
    if (pairs[slot + 1] != 0) {
      return Optional.of(
          new Place(
              files.get((int) (pairs[slot + 1] >>> LINE_BITS)),
              pairs[slot + 1] & ((1L << LINE_BITS) - 1)));
    }
    pairs[slot] = hash[0];
    pairs[slot + 1] = ((files.size() - 1L) << LINE_BITS) | place.line();
    if (++sizes[table] * 8L >= pairs.length * 3L) {
      tables[table] = new long[2 * (pairs.length * 3 / 4)];
      for (int old = 0; old < pairs.length; old += 2) {
        if (pairs[old + 1] != 0) {
          System.arraycopy(pairs, old, tables[table], slot(tables[table], pairs[old]), 2);
        }
      }
    }
    return Optional.empty();
  }

  /** Where a hash is, or would go. */
  private static int slot(long[] pairs, long hash) {
    int slot = 2 * Math.floorMod(hash, pairs.length / 2);
    while (pairs[slot + 1] != 0 && pairs[slot] != hash) {
      slot = (slot + 2) % pairs.length;
    }
    return slot;
  }
}
