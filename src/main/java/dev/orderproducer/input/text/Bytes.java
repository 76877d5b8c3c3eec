package dev.orderproducer.input.text;

import java.util.Arrays;

/** Searches in part of a byte array. */
public final class Bytes {
  private Bytes() {}

  /** The first index of {@code wanted} from {@code from} up to {@code to}, or -1. */
  public static int indexOf(byte[] bytes, byte wanted, int from, int to) {
    for (int i = from; i < to; i++) {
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
