package dev.orderproducer.input.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Searches in part of a byte array. */
public final class Bytes {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;

  private Bytes() {}

  public static boolean hasNul(byte[] bytes) {
    return indexOf(bytes, (byte) 0, 0, bytes.length) >= 0;
  }

  /** The first index of {@code wanted} from {@code from} up to {@code to}, or -1. */
  public static int indexOf(byte[] bytes, byte wanted, int from, int to) {
    long pattern = ONES * (wanted & 0xFF);
    int i = from;
    // Eight bytes at a time: only one that is 0 borrows its own high bit when 1 is taken from it.
    for (; i <= to - Long.BYTES; i += Long.BYTES) {
      long differences = (long) WORDS.get(bytes, i) ^ pattern;
      long zeros = (differences - ONES) & ~differences & (ONES << 7);
      if (zeros != 0) {
        return i + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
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
