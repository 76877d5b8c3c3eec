package dev.orderproducer.load;

import java.util.Set;

/**
 * Which fields of a topic's keys their schema takes as numbers.
 *
 * @param fields how many fields a key has. A key of several is a JSON object
 * @param positions counted from 0
 */
public record NumbersInKey(int fields, Set<Integer> positions) {
  public static final NumbersInKey NONE = new NumbersInKey(1, Set.of());
}
