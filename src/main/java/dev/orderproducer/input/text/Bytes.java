package dev.orderproducer.input.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches in part of a byte array. */
public final class Bytes {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Bytes() {}

  /** The first index of {@code wanted} from {@code from} up to {@code to}, or -1. */
  public static int indexOf(byte[] bytes, byte wanted, int from, int to) {
    int i = from;
    // Eight bytes at a time: a match becomes a zero byte, and subtracting one sets its high bit.
    for (long pattern = (wanted & 0xffL) * ONES; i <= to - Long.BYTES; i += Long.BYTES) {
      long word = (long) LONGS.get(bytes, i) ^ pattern;
      long matches = (word - ONES) & ~word & HIGH_BITS;
      if (matches != 0) {
        return i + Long.numberOfTrailingZeros(matches) / Byte.SIZE;
      }
    }
    for (; i < to; i++) {
      if (bytes[i] == wanted) {
        return i;
      }
    }
    return -1;
  }

  public static int indexOf(byte[] bytes, byte[] wanted, int from, int to) {
    int lastStart = to - wanted.length;
    for (int i = from; (i = indexOf(bytes, wanted[0], i, lastStart + 1)) >= 0; i++) {
      if (wanted.length == 1
          || Arrays.equals(bytes, i, i + wanted.length, wanted, 0, wanted.length)) {
        return i;
      }
    }
    return -1;
  }
}
